#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/core/error.hpp"
#include "mapbake/io/splice.hpp"

namespace mapbake {

/// A CSV or TSV table in UTF-8, as people and spreadsheets save it. The separator is whichever of `,`, `;`, tab and `|`
/// splits the header. Rows above the header, blank rows and spaces around cells are ignored. A cell that a spreadsheet
/// would run as a formula is written with an apostrophe in front, and read without it.
class Table {
public:
    struct Row {
        int line = 0;
        std::size_t offset = 0;          ///< Of its first byte in the text.
        std::vector<std::string> cells;  ///< One for each column.
    };
    using Names = std::vector<std::string_view>;

    enum class Extent { whole, header };

    static constexpr std::size_t most_columns = 1000;

    /// The header is the first row that has the most of `expected` among its cells. Throws InputError if no row has
    /// any, and for broken quotes, repeated columns, rows longer than the header, and text that is not UTF-8.
    Table(std::string file, std::string_view text, const Names& expected, Extent extent = Extent::whole);

    [[nodiscard]] char separator() const { return separator_; }
    /// In lower case, with `_` for spaces. A column without a heading has an empty name.
    [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    /// The column with the earliest of `names`.
    [[nodiscard]] std::optional<std::size_t> find_column(const Names& names) const;

    [[nodiscard]] Location header_location() const { return {file_, header_line_}; }
    [[nodiscard]] Location locate(const Row& row) const { return {file_, row.line}; }

    /// The least change to `text`, which this table was read from, that puts `value` in a cell of `row`.
    /// The column may lie past the row's end.
    [[nodiscard]] Splice set_cell(std::string_view text, const Row& row, std::size_t column,
                                  std::string_view value) const;
    /// The same for several cells of one row, by their columns.
    [[nodiscard]] std::vector<Splice> set_cells(std::string_view text, const Row& row,
                                                const std::map<std::size_t, std::string>& values) const;
    /// The changes that give the table more columns, after its last.
    [[nodiscard]] std::vector<Splice> add_columns(std::string_view text,
                                                  const std::vector<std::string>& headings) const;
    /// `cells` as a line of this table, without its end.
    [[nodiscard]] std::string spell_row(const std::vector<std::string>& cells) const;

private:
    void find_header(std::string_view& text, const Names& expected);
    void add_row(Row row);

    std::string file_;
    char separator_ = ',';
    int header_line_ = 0;
    std::size_t header_offset_ = 0;
    std::vector<std::string> columns_;
    std::vector<Row> rows_;
};

/// What a table reads of a cell. Spreadsheets and web pages pad cells with no-break spaces too.
std::string_view trim_cell(std::string_view cell);

/// A heading as `Table::columns` spells it.
std::string column_name(std::string_view heading);

/// Spreadsheets also write 12 as `12.0` or `12,00`.
std::optional<std::int64_t> parse_whole_number(std::string_view cell);

}  // namespace mapbake
