#pragma once

#include <vector>

#include "mapbake/core/pieces.hpp"
#include "mapbake/import/drawing.hpp"

namespace mapbake {

/// The part of an area that is surely its own: no line, blend or noise.
struct Core {
    Shade shade = 0;
    Build build;
    /// It is not flat, but too wide to be a line: solid ink, hatching or a texture.
    bool is_blot = false;
    /// It was found only by allowing for more noise than the picture seems to have.
    bool is_rough = false;
    /// Other than 0, and the same, in the parts of a core that was cut at a gap.
    std::uint32_t origin = 0;

    [[nodiscard]] bool was_one_with(const Core& other) const { return origin != 0 && origin == other.origin; }
};

struct Cores {
    /// Indices into `list`. The pixels of no core are 0.
    RunImage labels;
    /// Its first entry stands for no core.
    std::vector<Core> list{1};
};

}  // namespace mapbake
