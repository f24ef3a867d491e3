#pragma once

#include <string>
#include <string_view>

#include "mapbake/world/reader/database.hpp"

namespace mapbake {

/// Adds the countries that the script or folder at `index` lists as `TAG = "path"`, each with the colour in its file.
/// Those paths are relative to `base`.
void read_country_tags(GameReader& reader, std::string_view index, std::string_view base);

/// Adds the countries that the scripts in `folder` define as `TAG = { color = ... }`.
void read_country_definitions(GameReader& reader, std::string_view folder);

/// Gives the country `tag` the colour in `definition`, which is also where an edit would add one.
void read_country_color(GameReader& reader, std::string_view tag, const Entry& definition);

/// A tag in capitals, or nothing for the games' ways of saying "nobody".
std::string country_tag(std::string_view text);

}  // namespace mapbake
