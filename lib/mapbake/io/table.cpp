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

/// Whether a spreadsheet would take the cell for a formula, but for any apostrophes in front.
bool hides_formula(std::string_view cell) {
    cell.remove_prefix(std::min(cell.find_first_not_of('\''), cell.size()));
    if (cell.starts_with('-')) return cell.find_first_not_of("0123456789.,", 1) != std::string_view::npos;
    return cell.starts_with('=') || cell.starts_with('+') || cell.starts_with('@');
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

    /// The offset in `text` of the separator or line end after each cell of its first row.
    std::vector<std::size_t> find_cell_ends(std::string_view text) {
        std::vector<std::size_t> ends;
        is_in_row_ = true;
        for (std::size_t at = 0; is_in_row_ && at <= text.size(); ++at) {
            csv_parse(&parser_, at < text.size() ? &text[at] : "\n", 1, end_cell, end_row, this);
            ends.resize(cells_.size(), at);
        }
        return ends;
    }

private:
    static void end_cell(void* text, std::size_t size, void* self) {
        const std::string_view cell = trim_cell({static_cast<const char*>(text), size});
        static_cast<RowSplitter*>(self)->cells_.emplace_back(
            cell.substr(cell.starts_with('\'') && hides_formula(cell) ? 1 : 0));
    }
    static void end_row(int /*terminator*/, void* self) { static_cast<RowSplitter*>(self)->is_in_row_ = false; }

    csv_parser parser_{};
    std::vector<std::string> cells_;
    bool is_in_row_ = false;
};

void check_utf8(const std::string& file, std::string_view text) {
    // The signatures of a zip archive, as .xlsx and .ods are, and of the older .xls.
    if (text.starts_with("PK\x03\x04") || text.starts_with("\xD0\xCF\x11\xE0"))
        throw InputError({file, 1}, "this is a spreadsheet's own file: save the table as \"CSV UTF-8\"");
    if (const std::size_t bad = first_fault_in_utf8(text); bad < text.size()) {
        throw InputError(LineIndex(text).locate(file, bad), "this text is not UTF-8: save the table as \"CSV UTF-8\"",
                         "table-encoding");
    }
}

std::string spell_cell(std::string_view text, char separator, bool wants_quotes) {
    std::string value = (hides_formula(text) ? "'" : "") + std::string(text);
    if (!wants_quotes && value.find_first_of(std::string{separator, '"', '\r', '\n'}) == std::string::npos)
        return value;
    std::string quoted(2 * value.size() + 2, '\0');
    quoted.resize(csv_write(quoted.data(), quoted.size(), value.data(), value.size()));
    return quoted;
}

/// Each of `expected` that is among `cells` counts twice. With none, two cells that hold one as a part count once.
std::ptrdiff_t likeness_to_header(const std::vector<std::string>& cells, const Table::Names& expected) {
    const auto exact =
        std::ranges::count_if(expected, [&](std::string_view name) { return std::ranges::count(cells, name) > 0; });
    const auto holds_one = [&](const std::string& cell) {
        return std::ranges::any_of(expected, [&](std::string_view name) {
            return name.size() > 1 && (cell.starts_with(name) || cell.ends_with(name));
        });
    };
    return exact > 0 ? 2 * exact : static_cast<int>(std::ranges::count_if(cells, holds_one) >= 2);
}

}  // namespace

std::string_view trim_cell(std::string_view cell) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    for (cell = trim(cell); cell.starts_with(no_break_space);) cell = trim(cell.substr(no_break_space.size()));
    while (cell.ends_with(no_break_space)) cell = trim(cell.substr(0, cell.size() - no_break_space.size()));
    return cell;
}

std::string column_name(std::string_view heading) {
    std::string name = to_lower(trim(heading, "# \t"));
    std::ranges::replace_if(
        name, [](char c) { return c == ' ' || c == '-'; }, '_');
    return name;
}

std::optional<std::int64_t> parse_whole_number(std::string_view cell) {
    const std::size_t point = cell.find_first_of(".,");
    if (point != std::string_view::npos) {
        const std::string_view fraction = cell.substr(point + 1);
        if (fraction != "0" && fraction != "00") return std::nullopt;
    }
    return parse_integer(cell.substr(0, point));
}

Table::Table(std::string file, std::string_view text, const Names& expected, Extent extent) : file_(std::move(file)) {
    const std::size_t size = text.size();
    text = without_byte_order_mark(text);
    check_utf8(file_, text);
    header_offset_ = size - text.size();
    find_header(text, expected);
    if (columns_.size() > most_columns) {
        throw InputError(header_location(),
                         fmt::format("the table has {} columns; the limit is {}", columns_.size(), most_columns));
    }
    std::set<std::string_view> seen;
    for (const auto& column : columns_) {
        if (!column.empty() && !seen.insert(column).second) {
            throw InputError(header_location(), fmt::format("two columns are called '{}'", column));
        }
    }
    if (extent == Extent::header) return;
    RowSplitter splitter(separator_);
    int row_line = 0;
    std::size_t row_offset = 0;
    for (int line = header_line_ + 1; !text.empty(); ++line) {
        if (!splitter.is_in_row()) {
            row_line = line;
            row_offset = size - text.size();
        }
        if (auto cells = splitter.feed(take_line(text))) add_row({row_line, row_offset, std::move(*cells)});
    }
    if (splitter.is_in_row()) throw InputError({file_, row_line}, "a quote that opens in this row is never closed");
}

void Table::find_header(std::string_view& text, const Names& expected) {
    const std::size_t size = header_offset_ + text.size();
    std::ptrdiff_t most_matches = 0;
    std::string_view rest = text;
    for (int line = 1; line <= most_title_lines && !rest.empty(); ++line) {
        const std::size_t offset = size - rest.size();
        const std::string_view content = take_line(rest);
        for (const char separator : {',', ';', '\t', '|'}) {
            auto names = RowSplitter(separator).feed(content).value_or(std::vector<std::string>());
            for (auto& name : names) name = column_name(name);
            const std::ptrdiff_t matches = likeness_to_header(names, expected);
            if (matches <= most_matches) continue;
            most_matches = matches;
            separator_ = separator;
            header_line_ = line;
            header_offset_ = offset;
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

std::optional<std::size_t> Table::find_column(const Names& names) const {
    for (const std::string_view name : names) {
        const auto found = std::ranges::find(columns_, name);
        if (found != columns_.end()) return static_cast<std::size_t>(found - columns_.begin());
    }
    return std::nullopt;
}

Splice Table::set_cell(std::string_view text, const Row& row, std::size_t column, std::string_view value) const {
    return set_cells(text, row, {{column, std::string(value)}}).front();
}

std::vector<Splice> Table::set_cells(std::string_view text, const Row& row,
                                     const std::map<std::size_t, std::string>& values) const {
    const auto ends = RowSplitter(separator_).find_cell_ends(text.substr(row.offset));
    std::vector<Splice> splices;
    Splice tail{row.offset + ends.back(), row.offset + ends.back()};
    std::size_t cells = ends.size();
    for (const auto& [column, value] : values) {
        if (column >= ends.size()) {
            tail.text += std::string(column + 1 - cells, separator_) + spell_cell(value, separator_, false);
            cells = column + 1;
            continue;
        }
        const std::size_t begin = row.offset + (column == 0 ? 0 : ends[column - 1] + 1);
        const std::string_view padded = text.substr(begin, row.offset + ends[column] - begin);
        const std::string_view old = trim(padded);
        const std::size_t first = begin + (old.empty() ? padded.size() : old.data() - padded.data());
        splices.push_back({first, first + old.size(), spell_cell(value, separator_, old.starts_with('"'))});
    }
    if (cells > ends.size()) splices.push_back(std::move(tail));
    return splices;
}

std::vector<Splice> Table::add_columns(std::string_view text, const std::vector<std::string>& headings) const {
    std::map<std::size_t, std::string> cells;
    for (const std::string& heading : headings) cells.emplace(columns_.size() + cells.size(), heading);
    return set_cells(text, {header_line_, header_offset_}, cells);
}

std::string Table::spell_row(const std::vector<std::string>& cells) const {
    std::vector<std::string> spelled;
    spelled.reserve(cells.size());
    for (const std::string& cell : cells) spelled.push_back(spell_cell(cell, separator_, false));
    return join(spelled, std::string(1, separator_));
}

}  // namespace mapbake
