#pragma once

#include <optional>
#include <string_view>

#include "mapbake/world/reader/game_reader.hpp"

namespace mapbake {

/// Where a game states the date on which it starts. Either folder may be left out.
struct StartDateFiles {
    std::string_view defines;
    std::string_view bookmarks;
};

/// The date on which a new game starts, as the highest layer that says so has it: START_DATE in its defines, or else
/// its default bookmark, or else its earliest one.
std::optional<Date> find_start_date(GameReader& reader, const StartDateFiles& folders);

}  // namespace mapbake
