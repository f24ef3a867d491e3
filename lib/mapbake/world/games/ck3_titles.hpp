#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "mapbake/world/reader/game_reader.hpp"

namespace mapbake {

/// From the bottom. A title's key starts with its tier's first letter.
constexpr std::array<std::string_view, 6> title_tiers{"barony", "county", "duchy", "kingdom", "empire", "hegemony"};
constexpr std::size_t county_tier = 1;

struct Barony {
    ProvinceIndex province = 0;
    /// Of its county.
    ProvinceIndex capital = 0;
    /// The county's definition, which lasts as long as the reader.
    Item county;
};

/// Gives provinces their titles and owners in Crusader Kings III. No file states the political map: it follows from
/// who holds each title, and whose vassal that ruler is. Returns the baronies whose counties have a capital.
std::vector<Barony> read_titles(GameReader& reader);

}  // namespace mapbake
