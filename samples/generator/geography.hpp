#pragma once

#include <cstdint>
#include <vector>

#include "mapbake/core/kind.hpp"
#include "mapbake/core/runs.hpp"

namespace mapbake::generator {

struct Recipe {
    int seed = 0;
    int width = 0;
    int height = 0;
    /// About how many land provinces to make.
    int provinces = 0;
    /// For `make_present_politics`.
    int countries = 0;
};

struct Place {
    Kind kind = Kind::land;
    int x = 0;
    int y = 0;
    /// From about -1 to 1. Rich land has small provinces and old countries.
    double wealth = 0;
    /// Ids.
    std::vector<int> neighbours;
    /// How much slower than usual it is to spread to each neighbour. Without them, lakes are closed.
    std::vector<float> tolls;
    /// A lake that is long and thin.
    bool is_river = false;
};

struct Geography {
    RunImage ids;
    /// By id; the first is unused.
    std::vector<Place> places;
};

/// Lists each place's neighbours, in rising order.
void link_neighbours(Geography& geography, bool wrap);

/// Continents, islands and lakes on a map that wraps, cut into provinces.
Geography make_geography(const Recipe& recipe);

}  // namespace mapbake::generator
