#pragma once

#include <utility>

#include "mapbake/ink/ink.hpp"
#include "mapbake/model/palette.hpp"
#include "mapbake/model/style.hpp"
#include "mapbake/raster/ground.hpp"
#include "mapbake/render/segments.hpp"

namespace mapbake {

/// All that a picture or an SVG of the map shows. The borders must outlive it, and the palette cover every id.
struct Scene {
    Scene(const Borders& traced, Palette colors, Style look)
        : borders(traced), arc_boxes(traced), palette(std::move(colors)), style(std::move(look)) {}

    const Borders& borders;
    ArcBoxes arc_boxes;
    Palette palette;
    Style style;
    /// These lie on the colours, and under the lines. Rivers show on land alone.
    Ground ground;
    Ink rivers;
    /// These lie on top, in this order.
    Ink names;
    Ink province_names;
    Ink legend;

    /// How far the map moves when it repeats beyond the seam; 0 if it has none.
    [[nodiscard]] int period() const { return borders.wrap ? borders.width : 0; }
};

}  // namespace mapbake
