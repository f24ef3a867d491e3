#pragma once

#include <array>
#include <string_view>

#include "mapbake/board/hex_board.hpp"
#include "mapbake/io/deflate.hpp"
#include "mapbake/io/file.hpp"

/// A hex board's folder: its graph, and a plain source to bake.
namespace mapbake {

inline constexpr std::array<std::string_view, 3> board_files{"board.json", "provinces.csv", "provinces.png"};

/// Writes `board_files` and their fingerprints, and replaces none until all are whole. Each hex is a province with its
/// cell's id, in a shade of its resource's colour, and the rest of the image is transparent.
void save_board_folder(const Path& folder, const HexBoard& board, Compression compression = Compression::fast);

/// The first of `board_files` that is in `folder` but not as `save_board_folder` left it: the user's own work.
std::optional<Path> find_foreign_file(const Path& folder);

}  // namespace mapbake
