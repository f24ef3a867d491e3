#pragma once

#include <optional>

#include "mapbake/board/board_ink.hpp"
#include "mapbake/io/deflate.hpp"
#include "mapbake/scene/view.hpp"
#include "mapbake/storage/output_file.hpp"

namespace mapbake {

struct BoardPictureOptions {
    bool is_svg = false;
    /// The whole board, if there is none.
    std::optional<Crop> crop;
    /// In pixels. With 0 it is chosen so that the pieces are easy to see, up to 4096 a side.
    int width = 0;
    Compression compression = Compression::fast;
};

/// Writes a PNG or an SVG. Throws UsageError for a crop that leaves the board, or a size past the limits.
void write_board_picture(OutputFile& file, const Board& board, const BoardState& state, const BoardHighlight& highlight,
                         const BoardPictureOptions& options, const Font& font);

}  // namespace mapbake
