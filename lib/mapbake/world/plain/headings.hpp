#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/io/table.hpp"
#include "mapbake/model/world.hpp"

/// Finding a table's columns by what people call them.
namespace mapbake {

using Column = std::optional<std::size_t>;

/// The cell of `row` in `column`, or an empty one if the table lacks that column.
const std::string& cell(const Table::Row& row, Column column);

/// The column with the earliest of `names`. Failing that, one that differs only in punctuation or a remark in
/// brackets, as `ProvinceID` and `Owner (tag)` do.
Column find_heading(const Table& table, const Table::Names& names);
/// Likewise for a word for a province with one of `endings` after it, such as `territory_type`.
Column find_province_heading(const Table& table, const Table::Names& endings);

/// The column by which another table's rows name a province.
Column find_province_column(const Table& table);
/// `owner`, or a word that stands for it, such as `country`.
Column find_owner_column(const Table& table);
bool is_owner_heading(std::string_view heading);

/// Warns if a heading is a slip of the keys away from `name`, which the table lacks.
void warn_of_near_heading(const Table& table, std::string_view name, Diagnostics& diagnostics);
/// The same for the first column that `is_likely`, by its heading and its cells, to be meant as `name`.
void warn_of_likely_column(const Table& table, std::string_view name, const std::function<bool(std::size_t)>& is_likely,
                           Diagnostics& diagnostics);
/// For a table without owners: warns of a column that holds only countries.
void warn_of_unread_owners(const Table& table, const std::vector<Column>& used, const World& world,
                           Diagnostics& diagnostics);
/// Throws InputError with `cause`, and with any heading that is nearly `name`.
[[noreturn]] void fail_for_lack_of_column(const Table& table, std::string_view name, std::string_view cause);

/// Warns of cells that have no heading above them, but for the row numbers that programs put first.
void warn_of_unnamed_columns(const Table& table, Diagnostics& diagnostics);
/// For a table that has no use for other columns than `used`.
void warn_of_unused_columns(const Table& table, const std::vector<Column>& used, Diagnostics& diagnostics);

}  // namespace mapbake
