#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/board/board.hpp"
#include "mapbake/board/state.hpp"

/// Questions about a game. Each starts from the pieces, so it costs the same on a board of any size. A city counts as a
/// settlement.
namespace mapbake {

/// The sites where anyone may settle at the start: free, with no settlement one road away, and not only beside water.
/// Sorted. It alone looks at every site.
std::vector<int> setup_sites(const BoardState& state);

/// Those of them that are on one of the player's roads.
std::vector<int> legal_sites(const BoardState& state, std::string_view player);

/// Whether roads may run with water on both sides.
enum class RoadGround { any, land };

/// The free roads that start at the player's settlements, or at the ends of their roads where no rival has settled.
/// Sorted.
std::vector<int> legal_roads(const BoardState& state, std::string_view player, RoadGround ground = RoadGround::any);

/// The player's longest trail, in walking order. It uses no road twice, and may end at a rival's settlement but not
/// pass it. It is exact: past `trail_limits` it throws InputError.
std::vector<int> longest_road(const BoardState& state, std::string_view player);

struct Harvest {
    /// By player, and then by resource. Those who get nothing are left out.
    std::map<std::string, std::map<std::string, int>> amounts;
    /// The cells that gave something, and the sites that got it. Sorted.
    std::vector<std::uint32_t> cells;
    std::vector<int> sites;
};

/// One for a settlement and two for a city, from each cell beside it that has a resource, has the number `roll` and is
/// not blocked. With a `player`, only theirs. The state must be of the board's graph.
Harvest harvest(const Board& board, const BoardState& state, int roll, std::optional<std::string_view> player = {});

}  // namespace mapbake
