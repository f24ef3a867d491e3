#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/core/error.hpp"

namespace mapbake {

/// A CSV or TSV table in UTF-8, as people and spreadsheets save it. The separator is whichever of `,`, `;`, tab and `|`
/// splits the header. Rows above the header, blank rows and spaces around cells are ignored.
class Table {
public:
    struct Row {
        int line = 0;
        std::vector<std::string> cells;  ///< One for each column.
    };
    using Names = std::initializer_list<std::string_view>;

    /// The header is the first row that has the most of `expected` among its cells. Throws InputError if no row has
    /// any, and for broken quotes, repeated columns, rows longer than the header, and text that is not UTF-8.
    Table(std::string file, std::string_view text, Names expected);

    [[nodiscard]] char separator() const { return separator_; }
    /// In lower case, with `_` for spaces. A column without a heading has an empty name.
    [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    /// The column with the earliest of `names`.
    [[nodiscard]] std::optional<std::size_t> find_column(Names names) const;

    [[nodiscard]] Location header_location() const { return {file_, header_line_}; }
    [[nodiscard]] Location locate(const Row& row) const { return {file_, row.line}; }

private:
    void find_header(std::string_view& text, Names expected);
    void add_row(Row row);

    std::string file_;
    char separator_ = ',';
    int header_line_ = 0;
    std::vector<std::string> columns_;
    std::vector<Row> rows_;
};

/// A heading as `Table::columns` spells it.
std::string column_name(std::string_view heading);

}  // namespace mapbake
