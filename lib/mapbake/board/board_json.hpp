#pragma once

#include "mapbake/board/hex_board.hpp"
#include "mapbake/core/diagnostics.hpp"
#include "mapbake/storage/output_file.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

/// board.json: the graph's file, with each cell's `hex`, `resource` and `number`.
void write_board(OutputFile& file, const HexBoard& board);

/// Reads a board.json, or the graph of a traced map. Throws InputError.
Board load_board(const Path& path, Storage& storage = Storage::unrecorded());

/// Gives cells the `resource` and `number` of the rows of a table that have their `id`. Blank cells change nothing, and
/// a row for no cell gets a warning. Throws InputError.
void join_tiles(Board& board, const std::string& file, std::string_view text, Diagnostics& diagnostics);

}  // namespace mapbake
