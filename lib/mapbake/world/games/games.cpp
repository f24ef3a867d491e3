#include "mapbake/world/games/games.hpp"

#include <array>

namespace mapbake {

std::span<const Game> games() {
    static const std::array all{europa_universalis_4()};
    return all;
}

}  // namespace mapbake
