#pragma once

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/io/table_file.hpp"
#include "mapbake/model/world.hpp"
#include "mapbake/world/ledger.hpp"

namespace mapbake {

/// Adds the table's columns to the world's attributes; where it has one already, cells that are not blank replace its
/// values. A row names a province in a column such as `key` or `id`. Failing those, its first column is an attribute,
/// such as `area` or `tag`: the row is for all provinces with that value, and may name and colour it. Warns of rows
/// that match nothing. Throws InputError for a bad table, and for one in which no row matches. `ledger` may be null.
void join_table(World& world, const TableFile& file, Diagnostics& diagnostics, Ledger* ledger);

}  // namespace mapbake
