#pragma once

#include <string>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/model/world.hpp"
#include "mapbake/storage/storage.hpp"
#include "mapbake/world/ledger.hpp"

namespace mapbake {

/// Adds the columns of the table in `file` to the world's attributes; where it has one already, cells that are not
/// blank replace its values. A row names a province in the column `key`, `id`, `province_id` or `province`. Failing
/// those, its first column is an attribute, such as `area` or `tag`, and the row is for all provinces with that value.
/// Warns of rows that match nothing. Throws InputError for a bad table, and for one in which no row matches.
/// `ledger` may be null.
void join_table(World& world, const std::string& file, Storage& storage, Diagnostics& diagnostics, Ledger* ledger);

}  // namespace mapbake
