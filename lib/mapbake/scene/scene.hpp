#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "mapbake/ink/ink.hpp"
#include "mapbake/model/arc_boxes.hpp"
#include "mapbake/model/palette.hpp"
#include "mapbake/model/style.hpp"
#include "mapbake/raster/ground.hpp"

namespace mapbake {

/// Where a layer lies, from the bottom up.
enum class LayerLevel {
    /// On the fills and the ground, and under the border lines. Water hides it.
    land,
    /// On the border lines.
    map,
    /// On everything. It belongs to the picture's frame, and so does not repeat beyond the seam.
    frame,
};

struct SceneLayer {
    /// The id of its group in an SVG.
    std::string id;
    LayerLevel level = LayerLevel::map;
    Ink ink;
    /// Whether it is the same in every tile and frame of a series, which then need not compare it each time.
    bool is_static = false;
};

/// All that a picture or an SVG of the map shows: the provinces in their palette and style, the ground, and an ordered
/// list of layers. Whatever draws or compares scenes walks that list, and knows no layer by name.
/// The borders must outlive it, and the palette cover every id.
class Scene {
public:
    Scene(const Borders& traced, Palette colors, Style look)
        : borders(traced), arc_boxes(traced), palette(std::move(colors)), style(std::move(look)) {}

    /// Puts it on top of the others of its level. One without ink is left out.
    void add_layer(SceneLayer layer);
    void remove_dynamic_layers();

    /// From the bottom up.
    [[nodiscard]] std::span<const SceneLayer> layers() const { return layers_; }
    [[nodiscard]] std::span<const SceneLayer> layers(LayerLevel level) const;

    /// How far the map moves when it repeats beyond the seam; 0 if it has none.
    [[nodiscard]] int period() const { return borders.wrap ? borders.width : 0; }
    [[nodiscard]] int period(const SceneLayer& layer) const { return layer.level == LayerLevel::frame ? 0 : period(); }

    const Borders& borders;
    ArcBoxes arc_boxes;
    Palette palette;
    Style style;
    /// It lies on the fills, under every layer.
    Ground ground;

private:
    std::vector<SceneLayer> layers_;
};

}  // namespace mapbake
