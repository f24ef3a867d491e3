#pragma once

#include <string>
#include <vector>

#include "mapbake/board/board.hpp"
#include "mapbake/board/state.hpp"
#include "mapbake/ink/font.hpp"
#include "mapbake/ink/ink.hpp"

namespace mapbake {

/// What a picture points out. Its sites and roads glow where they have a piece, and are marked with their ids where
/// they are free.
struct BoardHighlight {
    std::vector<int> sites;
    std::vector<int> roads;
    std::vector<std::uint32_t> cells;
    /// Whose colour the marks have. It may be empty.
    std::string player;
    std::string caption;
    /// Whether every cell, site and road shows its id.
    bool shows_ids = false;
};

/// Which part of a board to draw, and how large.
struct BoardFraming {
    Box shown;
    /// Below it: where the caption and the players' colours go.
    Box footer;
    /// About a road's length, which pieces and numbers are sized by.
    double unit = 1;
    /// Output pixels for each of the board's. Text that would be too small to read is left out.
    double scale = 1;
};

/// The board with its numbers and pieces. It covers the whole of the framing. Throws UsageError if it should show ids
/// that could not be read.
Ink draw_board(const Board& board, const BoardState& state, const BoardHighlight& highlight,
               const BoardFraming& framing, const Font& font);

}  // namespace mapbake
