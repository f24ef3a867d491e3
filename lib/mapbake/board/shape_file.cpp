#include "mapbake/board/shape_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "mapbake/core/error.hpp"
#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

struct ShapeRow {
    int line = 0;
    /// From the line's start to its last mark.
    std::string_view text;

    [[nodiscard]] std::size_t indent() const { return text.find_first_not_of(' '); }
};

bool is_hex_mark(char mark) {
    return mark != ' ' && mark != '.';
}

void check_marks(const std::string& file, const ShapeRow& row) {
    if (row.text.size() > std::size_t{2} * hex_limits::side)
        throw InputError({file, row.line},
                         fmt::format("this row is too long; the limit is {} hexes", hex_limits::side));
    const std::size_t bad = row.text.find_first_not_of("#xX~. ");
    if (bad == std::string_view::npos) return;
    const Location where{file, row.line, static_cast<int>(bad) + 1};
    const char mark = row.text[bad];
    if (mark == '\t') throw InputError(where, "a tab has no fixed width: write spaces");
    const std::string what = mark > ' ' && mark <= '~' ? fmt::format("'{}' is no mark", mark)
                                                       : "a shape is plain ASCII text, and this is not";
    throw InputError(where, what + ": write # for land, ~ for sea, . for no hex, and // before a comment");
}

std::vector<ShapeRow> read_rows(const std::string& file, std::string_view text) {
    std::vector<ShapeRow> rows;
    int blank_line = 0;
    text = without_byte_order_mark(text);
    for (int line = 1; !text.empty(); ++line) {
        const std::string_view whole = take_line(text);
        const std::string_view marks = whole.substr(0, whole.find("//"));
        const ShapeRow row{line, marks.substr(0, marks.find_last_not_of(" \t") + 1)};
        if (trim(whole).empty() && !rows.empty()) blank_line = line;
        if (row.text.empty()) continue;
        check_marks(file, row);
        if (blank_line != 0)
            throw InputError({file, blank_line}, "a blank line inside a shape: remove it, or write . for an empty row");
        if (rows.size() == hex_limits::side)
            throw InputError({file, line}, fmt::format("too many rows; the limit is {}", hex_limits::side));
        rows.push_back(row);
    }
    return rows;
}

/// Calls `visit(row, column, mark)` for each hex, with columns as the text has them.
template <class Visit>
void for_each_hex_mark(const std::vector<ShapeRow>& rows, const Visit& visit) {
    for (int row = 0; std::cmp_less(row, rows.size()); ++row) {
        for (int column = 0; std::cmp_less(column, rows[row].text.size()); ++column) {
            if (is_hex_mark(rows[row].text[column])) visit(row, column, rows[row].text[column]);
        }
    }
}

enum class ShapeForm { packed, spaced, staggered };

/// In a grid with no spaces, one could mean a gap, or half a hex.
void check_packed(const std::string& file, const std::vector<ShapeRow>& rows, std::size_t indent, int packed_line) {
    for (const ShapeRow& row : rows) {
        const std::size_t space = row.text.find(' ', indent);
        if (space != std::string_view::npos) {
            throw InputError({file, row.line, static_cast<int>(space) + 1},
                             fmt::format("line {} has marks with no space between them: put a space between all "
                                         "marks, or between none and write . for a gap",
                                         packed_line));
        }
    }
}

ShapeForm find_form(const std::string& file, const std::vector<ShapeRow>& rows, std::size_t indent) {
    for (const ShapeRow& row : rows) {
        if (std::ranges::adjacent_find(row.text, [](char a, char b) { return a != ' ' && b != ' '; }) == row.text.end())
            continue;
        check_packed(file, rows, indent, row.line);
        return ShapeForm::packed;
    }
    std::optional<std::pair<int, int>> first;
    bool is_spaced = true;
    bool is_staggered = true;
    for_each_hex_mark(rows, [&](int row, int column, char /*mark*/) {
        if (!first) first = {row, column};
        is_spaced = is_spaced && (column - first->second) % 2 == 0;
        is_staggered = is_staggered && (column - first->second + row - first->first) % 2 == 0;
        if (is_spaced || is_staggered) return;
        throw InputError({file, rows[row].line, column + 1},
                         "this hex is half a step out of line with those before it: move it by one space");
    });
    return is_staggered ? ShapeForm::staggered : ShapeForm::spaced;
}

}  // namespace

std::vector<Hex> parse_shape(const std::string& file, std::string_view text, Orientation orientation) {
    const std::vector<ShapeRow> rows = read_rows(file, text);
    std::size_t indent = std::string_view::npos;
    for (const ShapeRow& row : rows) indent = std::min(indent, row.indent());
    const ShapeForm form = find_form(file, rows, indent);
    std::vector<Hex> hexes;
    for_each_hex_mark(rows, [&](int row, int text_column, char mark) {
        const int column = text_column - static_cast<int>(indent);
        const int place = form == ShapeForm::packed ? column : column / 2;
        if (place >= hex_limits::side || hexes.size() == hex_limits::hexes) {
            throw InputError({file, rows[row].line, text_column + 1},
                             fmt::format("too many hexes; the limits are {} in a row and {} in all", hex_limits::side,
                                         hex_limits::hexes));
        }
        const Axial at =
            form == ShapeForm::staggered ? Axial{(column + row) / 2 - row, row} : grid_place(place, row, orientation);
        hexes.push_back({at, mark == '~' ? Kind::sea : Kind::land});
    });
    if (hexes.empty()) throw InputError({file}, "the shape has no hexes: write # for land, or ~ for sea");
    return hexes;
}

}  // namespace mapbake
