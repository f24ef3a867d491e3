#include "mapbake/io/table.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "mapbake/core/line_index.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/encoding.hpp"

namespace mapbake {
namespace {

constexpr int most_title_lines = 100;

/// Spreadsheets and web pages pad cells with no-break spaces too.
std::string_view trim_cell(std::string_view cell) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    for (cell = trim(cell); cell.starts_with(no_break_space);) cell = trim(cell.substr(no_break_space.size()));
    while (cell.ends_with(no_break_space)) cell = trim(cell.substr(0, cell.size() - no_break_space.size()));
    return cell;
}

/// Feeds libcsv a line at a time, so that each row knows its line.
class RowSplitter {
public:
    explicit RowSplitter(char separator) {
        csv_init(&parser_, 0);
        csv_set_delim(&parser_, static_cast<unsigned char>(separator));
        csv_set_blk_size(&parser_, 1U << 16U);
    }
    RowSplitter(const RowSplitter&) = delete;
    RowSplitter& operator=(const RowSplitter&) = delete;
    ~RowSplitter() { csv_free(&parser_); }

    /// The row that this line completes, if any: a quoted cell may go on in the next line.
    std::optional<std::vector<std::string>> feed(std::string_view line) {
        if (!is_in_row_ && trim(line).empty()) return std::nullopt;
        is_in_row_ = true;
        for (const std::string_view part : {line, std::string_view("\n")}) {
            csv_parse(&parser_, part.data(), part.size(), end_cell, end_row, this);
        }
        if (is_in_row_) return std::nullopt;
        return std::exchange(cells_, {});
    }

    [[nodiscard]] bool is_in_row() const { return is_in_row_; }

private:
    static void end_cell(void* text, std::size_t size, void* self) {
        static_cast<RowSplitter*>(self)->cells_.emplace_back(trim_cell({static_cast<const char*>(text), size}));
    }
    static void end_row(int /*terminator*/, void* self) { static_cast<RowSplitter*>(self)->is_in_row_ = false; }

    csv_parser parser_{};
    std::vector<std::string> cells_;
    bool is_in_row_ = false;
};

void check_utf8(const std::string& file, std::string_view text) {
    const std::string decoded = decode_text(text, Encoding::utf8);
    const auto valid = static_cast<std::size_t>(std::ranges::mismatch(text, decoded).in1 - text.begin());
    if (const std::size_t bad = std::min(valid, text.find('\0')); bad < text.size()) {
        throw InputError(LineIndex(text).locate(file, bad), "this text is not UTF-8: save the table as \"CSV UTF-8\"");
    }
}

}  // namespace

std::string column_name(std::string_view heading) {
    std::string name = to_lower(trim(heading, "# \t"));
    std::ranges::replace_if(
        name, [](char c) { return c == ' ' || c == '-'; }, '_');
    return name;
}

Table::Table(std::string file, std::string_view text, Names expected) : file_(std::move(file)) {
    text = without_byte_order_mark(text);
    check_utf8(file_, text);
    find_header(text, expected);
    std::set<std::string_view> seen;
    for (const auto& column : columns_) {
        if (!column.empty() && !seen.insert(column).second) {
            throw InputError(header_location(), fmt::format("two columns are called '{}'", column));
        }
    }
    RowSplitter splitter(separator_);
    int row_line = 0;
    for (int line = header_line_ + 1; !text.empty(); ++line) {
        if (!splitter.is_in_row()) row_line = line;
        if (auto cells = splitter.feed(take_line(text))) add_row({row_line, std::move(*cells)});
    }
    if (splitter.is_in_row()) throw InputError({file_, row_line}, "a quote that opens in this row is never closed");
}

void Table::find_header(std::string_view& text, Names expected) {
    std::ptrdiff_t most_matches = 0;
    std::string_view rest = text;
    for (int line = 1; line <= most_title_lines && !rest.empty(); ++line) {
        const std::string_view content = take_line(rest);
        for (const char separator : {',', ';', '\t', '|'}) {
            auto names = RowSplitter(separator).feed(content).value_or(std::vector<std::string>());
            for (auto& name : names) name = column_name(name);
            const auto matches = std::ranges::count_if(
                expected, [&](std::string_view name) { return std::ranges::find(names, name) != names.end(); });
            if (matches <= most_matches) continue;
            most_matches = matches;
            separator_ = separator;
            header_line_ = line;
            columns_ = std::move(names);
            text = rest;
        }
    }
    if (most_matches == 0) {
        throw InputError(
            {file_, 1},
            fmt::format("the table needs a header row that names its columns, such as: {}",
                        join({expected.begin(), expected.begin() + std::min<std::size_t>(3, expected.size())}, ",")));
    }
}

void Table::add_row(Row row) {
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (row.cells.empty()) return;
    if (row.cells.size() > columns_.size()) {
        throw InputError(locate(row), fmt::format("this row has {} cells and the header has {}: put quotes around a "
                                                  "cell that holds a '{}'",
                                                  row.cells.size(), columns_.size(), separator_));
    }
    row.cells.resize(columns_.size());
    const auto is_heading = [](const std::string& cell, const std::string& name) { return column_name(cell) == name; };
    const bool repeats_header = std::ranges::equal(row.cells, columns_, is_heading);
    if (!repeats_header) rows_.push_back(std::move(row));
}

std::optional<std::size_t> Table::find_column(Names names) const {
    for (const std::string_view name : names) {
        const auto found = std::ranges::find(columns_, name);
        if (found != columns_.end()) return static_cast<std::size_t>(found - columns_.begin());
    }
    return std::nullopt;
}

}  // namespace mapbake
