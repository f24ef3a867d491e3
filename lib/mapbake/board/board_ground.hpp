#pragma once

#include <cstdint>
#include <set>
#include <span>

#include "mapbake/board/board_sheet.hpp"

/// What a board's picture shows under the players' pieces.
namespace mapbake {

/// The cells, their shores and their borders. Blocked cells are shaded.
void draw_ground(BoardSheet& sheet, const std::set<std::uint32_t>& blocked);

/// The cells' resources and numbers. Those of `yielding_cells` glow.
void draw_numbers(BoardSheet& sheet, std::span<const std::uint32_t> yielding_cells);

/// A sign over the number of each blocked cell.
void draw_blocks(BoardSheet& sheet, const std::set<std::uint32_t>& blocked);

/// The radius of a cell's number: smaller in a small province.
double token_radius(const BoardSheet& sheet, const Cell& cell);

}  // namespace mapbake
