#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "mapbake/io/cell_dates.hpp"
#include "mapbake/io/cell_numbers.hpp"
#include "mapbake/script/colors.hpp"
#include "mapbake/script/history.hpp"
#include "mapbake/world/plain/plain_tables.hpp"

/// What must hold for any bytes at all. The fuzzers search for exceptions, and the unit tests try seeded samples.
namespace mapbake::test {

/// A script gives a tree whose nodes lie within the text and within their parents, and whose dates come in order.
inline bool script_is_sound(std::string_view text) {
    try {
        Diagnostics diagnostics;
        const script::Document document("f.txt", std::string(text), diagnostics);
        const std::span nodes(&document.root(), document.root().descendants + 1);
        return std::ranges::all_of(nodes, [&](const script::Node& node) {
            script::read_color(node, {});
            std::size_t inside = 0;
            for (const script::Node& item : node) inside += 1 + item.descendants;
            const auto history = script::read_history(document, node, diagnostics);
            return node.offset <= node.value_begin && node.value_begin <= node.value_end &&
                   node.value_end <= text.size() && inside == node.descendants && document.locate(node).line > 0 &&
                   std::ranges::is_sorted(history, {}, &script::HistoryEntry::date);
        });
    } catch (const InputError& error) {
        return error.where().line > 0;
    }
}

/// A table is refused at a line, or else setting a cell changes that cell and no other.
inline bool table_is_sound(std::string_view text) {
    const Table::Names headings{"id", "color", "name"};
    std::optional<Table> table;
    try {
        table.emplace("t.csv", text, headings);
        const ProvinceTable provinces("t.csv", text);
    } catch (const InputError& error) {
        if (error.where().line == 0) return false;
    }
    if (!table || table->rows().empty()) return true;
    const std::vector<std::string_view> cells(table->rows().back().cells.begin(), table->rows().back().cells.end());
    if (read_cell_numbers(cells).size() != cells.size() || read_dates(cells).dates.size() != cells.size()) return false;
    auto expected = table->rows();
    Table::Row& row = expected[text.size() % expected.size()];
    const std::size_t column = text.size() % row.cells.size();
    row.cells[column] = "a \"b\", c";
    // A row that has more of the headings than the header, once its quotes are mended, is taken for the header.
    try {
        const Table changed("t.csv", spliced(text, {table->set_cell(text, row, column, row.cells[column])}), headings);
        return changed.header_location().line != table->header_location().line ||
               std::ranges::equal(changed.rows(), expected, {}, &Table::Row::cells, &Table::Row::cells);
    } catch (const InputError&) {
        return text.substr(row.offset).find('"') != std::string_view::npos;
    }
}

}  // namespace mapbake::test
