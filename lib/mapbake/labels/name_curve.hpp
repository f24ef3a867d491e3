#pragma once

#include <optional>
#include <vector>

#include "mapbake/ink/font.hpp"
#include "mapbake/labels/label_space.hpp"

namespace mapbake {

/// The arc along which a name runs, through the middle of its capitals. It never heads left, so no letter is upside
/// down.
struct NameCurve {
    Vec center;
    Vec heading{1, 0};
    /// One over the radius; positive if it bends to the right.
    double curvature = 0;
    double length = 0;
    /// The height of the capitals, and the space that is added between letters.
    double size = 0;
    double spacing = 0;

    /// The place that lies `distance` on from the centre, and the direction there.
    [[nodiscard]] Pose at(double distance) const;
    /// The glyphs of the text that it was fitted to.
    [[nodiscard]] std::vector<InkShape> place_glyphs(const TextLine& text) const;
    /// Discs that cover them.
    [[nodiscard]] std::vector<Disc> footprint(const TextLine& text) const;
};

/// The length of `text` at size 1, as tightly as it is ever set.
double tightest_length(const TextLine& text);

/// The best curve for `text` in a measured space, in pixels: large, long, level, straight and central, in that order.
std::optional<NameCurve> fit_name(const LabelSpace& space, const TextLine& text);

}  // namespace mapbake
