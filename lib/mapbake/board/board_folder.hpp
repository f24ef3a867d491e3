#pragma once

#include <array>

#include "mapbake/board/hex_board.hpp"
#include "mapbake/io/deflate.hpp"
#include "mapbake/storage/output_folder.hpp"

/// A hex board's folder: its graph, and a plain source to bake.
namespace mapbake {

inline constexpr std::array board_files{"board.json", "provinces.csv", "provinces.png"};

FolderRules board_folder_rules(bool is_forced);

/// Writes `board_files`. Each hex is a province with its cell's id, in a shade of its resource's colour, and the rest
/// of the image is transparent.
void write_board_folder(OutputFolder& folder, const HexBoard& board, Compression compression = Compression::fast);

}  // namespace mapbake
