#pragma once

#include <vector>

#include "mapbake/core/runs.hpp"

namespace mapbake {

/// How large a province is, and a pixel well inside it.
struct Footprint {
    std::int64_t pixels = 0;
    int x = 0;
    int y = 0;
};

/// For each label from 0 up to `highest`.
std::vector<Footprint> measure_footprints(const RunImage& labels, std::size_t highest);

}  // namespace mapbake
