#pragma once

#include <optional>

#include "mapbake/world/read_options.hpp"
#include "mapbake/world/reader/game_files.hpp"
#include "mapbake/world/reading.hpp"

namespace mapbake {

constexpr std::string_view plain_game = "plain";

/// provinces.png (or .bmp), provinces.csv and countries.csv, if there is such an image.
std::optional<PlainSource> find_plain_source(GameFiles& files);
/// The table that such a source would have, in whichever spelling.
std::optional<Path> find_province_table(GameFiles& files);

/// Without a table, each colour is a province. Transparent pixels are one more, of sea. `ledger` may be null.
World read_plain_source(const PlainSource& source, const ReadOptions& options, Storage& storage,
                        Diagnostics& diagnostics, Ledger* ledger);

}  // namespace mapbake
