#pragma once

#include <cstdint>
#include <vector>

#include "mapbake/board/deal_table.hpp"
#include "mapbake/board/hex_layout.hpp"

namespace mapbake {

struct HexBoard : Board {
    /// One for each cell.
    std::vector<Hex> hexes;
    HexLayout layout;
    std::uint64_t seed = 0;
};

/// Links the hexes, and deals to those of land. Counts keep to the table's shares as nearly as they can. The deal is
/// made in whole numbers alone, so a seed gives the same one on every platform.
///
/// Numbers that are kept apart always find room if they are at most a third of all. Otherwise it may throw InputError.
HexBoard make_hex_board(std::vector<Hex> hexes, const HexLayout& layout, const DealTable& table, std::uint64_t seed);

}  // namespace mapbake
