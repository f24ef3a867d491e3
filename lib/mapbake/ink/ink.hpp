#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapbake/core/color.hpp"
#include "mapbake/ink/outline.hpp"

/// What is drawn on a map in flat colours: names, rivers, a legend, a board's pieces. It is laid out once, in source
/// pixels. render/ink_scanner.hpp turns it into pixels and export/svg_ink.hpp into SVG, so both show the same.
namespace mapbake {

struct InkShape {
    OutlinePtr outline;
    Pose pose;
    /// The width of a round pen that follows the outline, in source pixels. With 0 the outline is filled.
    double pen = 0;

    [[nodiscard]] Box box() const { return pose.place(outline->box()).grown(pen / 2); }
};

/// Shapes of one colour. They are laid on together, so overlaps are no darker.
struct InkGroup {
    Rgb color;
    double opacity = 1;
    std::vector<InkShape> shapes;
    /// What an SVG says of it, for tooltips and screen readers. It may be empty.
    std::string title;
    /// Its `box()`, if that is known. Many small views of much ink are then found sooner.
    std::optional<Box> known_box;

    [[nodiscard]] Box box() const {
        if (known_box) return *known_box;
        Box all;
        for (const InkShape& shape : shapes) all.add(shape.box());
        return all;
    }
};

/// Later groups lie on top.
using Ink = std::vector<InkGroup>;

}  // namespace mapbake
