#pragma once

#include "mapbake/core/runs.hpp"
#include "mapbake/model/borders.hpp"

namespace mapbake {

struct TraceOptions {
    static constexpr double max_tolerance = 32;

    bool wrap = false;
    /// How far, in pixels, a curve may stray to be simpler. At 0 every pixel's centre stays inside its own province.
    double tolerance = 0;
};

/// Smooth borders between the labels of `lookup`. docs/vector.md describes the method.
Borders trace(const RunImage& lookup, const TraceOptions& options = {});

}  // namespace mapbake
