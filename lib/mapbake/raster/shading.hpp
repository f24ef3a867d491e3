#pragma once

#include <array>

#include "mapbake/compute/parameters.hpp"
#include "mapbake/model/border_class.hpp"

namespace mapbake {

/// How the distances that a kernel hands to the shading formula are measured.
struct ShadingUnits {
    /// Units in one source pixel: of the distance that gradients use, and of those that lines use.
    double glow = 64;
    double line = 64;
    /// The size of an output pixel, in source pixels. Lines fade over one.
    double pixel = 1;
    /// The longest distance that is known, in source pixels. Wider gradients are squeezed into it.
    double farthest = 2 * Style::widest_glow;
};

/// `style` in the fixed-point form that kernels/shading.cl takes.
kernels::ShadingParameters shading_parameters(const Style& style, const ShadingUnits& units);

/// How far from its border the line of a class leaves any trace, in source pixels. 0 if it is not drawn. `pixel` is the
/// size of an output pixel.
double line_reach(BorderClass line, const Style& style, double pixel);

/// The same for the gradient and the shallows.
double glow_reach(const Style& style, double pixel);

/// How far from a province a change to its palette entry shows at this scale, in source pixels.
double shading_reach(const Style& style, double scale);

/// The reach of the widest country, province and shore line.
std::array<double, 3> line_reaches(const Style& style, double pixel);

/// For each of those, the square of the farthest offset at which a pixel across the border brings it into view; 0 if it
/// stays within the pixels that touch its border.
std::array<int, 3> wide_line_squares(const Style& style);

}  // namespace mapbake
