#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "mapbake/model/world.hpp"
#include "mapbake/world/ledger.hpp"
#include "mapbake/world/reader/layers.hpp"
#include "mapbake/world/rules.hpp"

namespace mapbake {

/// A map with no game: an image, and tables if there are any.
struct PlainSource {
    std::filesystem::path image;
    std::optional<std::filesystem::path> provinces;
    std::optional<std::filesystem::path> countries;
    std::optional<std::filesystem::path> rivers;
    std::optional<std::filesystem::path> heightmap;
};

/// A world, and how it came about.
struct Reading {
    World world;
    Ledger ledger;
    Rules rules;
    /// Empty for a plain source that was named by its files.
    std::vector<Layer> layers;
    std::optional<PlainSource> plain;
    /// In a partial reading, the base game may define more provinces, or put more of them into groups.
    bool has_all_provinces = true;
    bool has_all_groups = true;
};

}  // namespace mapbake
