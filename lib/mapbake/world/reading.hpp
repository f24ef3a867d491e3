#pragma once

#include <optional>
#include <vector>

#include "mapbake/model/world.hpp"
#include "mapbake/world/ledger.hpp"
#include "mapbake/world/read_options.hpp"
#include "mapbake/world/reader/layers.hpp"
#include "mapbake/world/rules.hpp"

namespace mapbake {

/// A map with no game: an image, and tables if there are any.
struct PlainSource {
    Path image;
    std::optional<Path> provinces;
    std::optional<Path> countries;
    std::optional<Path> history;
    std::optional<Path> places;
    std::optional<Path> straits;
    std::optional<Path> rivers;
    std::optional<Path> heightmap;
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

/// As `read_world`, with a record of where each fact came from.
Reading read_with_ledger(const std::vector<Path>& sources, const ReadOptions& options, Diagnostics& diagnostics,
                         Storage& storage, Ledger::Filter filter = {});

}  // namespace mapbake
