#pragma once

#include <optional>

#include "mapbake/world/reader/game_files.hpp"
#include "mapbake/world/world.hpp"

namespace mapbake {

constexpr std::string_view plain_game = "plain";

/// A map with no game: an image, and tables if there are any.
struct PlainSource {
    Path image;
    std::optional<Path> provinces;
    std::optional<Path> countries;
};

/// provinces.png (or .bmp), provinces.csv and countries.csv, if there is such an image.
std::optional<PlainSource> find_plain_source(GameFiles& files);

/// Without a table, each colour is a province. Transparent pixels are one more, of sea.
World read_plain_source(const PlainSource& source, Diagnostics& diagnostics);

}  // namespace mapbake
