#pragma once

#include "grid.hpp"
#include "ground.hpp"
#include "random.hpp"

namespace mapbake::generator {

/// Islands or seas that are to be divided. No two touch.
struct Bodies {
    /// Each pixel's place in `pixels`, or 0.
    RunImage labels;
    /// The first is unused.
    std::vector<std::int64_t> pixels{0};
};

/// Provinces on a grid whose cells are some pixels wide. They are numbered from 1.
struct Sketch {
    int cell = 1;
    /// The province that a cell is well inside, or 0.
    Grid<std::uint32_t> cores;
    /// By body: its province if it has but one, and otherwise 0.
    std::vector<std::uint32_t> whole_bodies;
    std::uint32_t provinces = 0;
};

/// Makes `count` provinces, unless there are more bodies or too few pixels.
Sketch sketch_provinces(const Bodies& bodies, int count, const Ground& ground, Random& random);

}  // namespace mapbake::generator
