#pragma once

#include "mapbake/check/finding.hpp"
#include "mapbake/world/reading.hpp"

namespace mapbake {

/// What the finished world and its image show to be wrong, beyond the warnings of reading it. All are warnings so far.
Findings check_map(const Reading& reading, Storage& storage);

/// Whether `check_map` needs the provinces' facts about `field` in the ledger.
bool is_checked_field(std::string_view field);

}  // namespace mapbake
