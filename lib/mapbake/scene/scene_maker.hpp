#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/model/map_data.hpp"
#include "mapbake/scene/map_parts.hpp"
#include "mapbake/scene/scene.hpp"
#include "mapbake/scene/view.hpp"

namespace mapbake {

class Font;
class LegendRows;
struct PlacedName;
struct Territories;

/// Whether a scene in this style has any text, for which it needs the world.
inline bool has_text(const Style& style) {
    return style.names.enabled || style.province_names.enabled || style.legend.enabled;
}

/// What the text of a scene is for.
struct TextLayout {
    View view;
    /// Where the legend goes.
    Box frame;
    /// An SVG can be enlarged, and so gets even the smallest countries' names.
    bool can_zoom = false;
    /// How much it is expected to be enlarged.
    double zoom = 1;
    /// A page shows it beside the picture.
    bool shows_legend_apart = false;

    /// This decides which names can be read.
    [[nodiscard]] double scale() const { return view.scale * zoom; }
};

/// Makes the scene of a map in a style. `parts`, `diagnostics` and `storage` must outlive it.
class SceneMaker {
public:
    /// `highlighted` is as `provinces_of` takes it; if there are none, nothing is muted.
    SceneMaker(const MapParts& parts, const Style& style, std::vector<std::string> highlighted,
               Diagnostics& diagnostics, Storage& storage = Storage::unrecorded());
    ~SceneMaker();

    [[nodiscard]] const Scene& scene() const;
    /// The map as the scene colours it.
    [[nodiscard]] const MapData& map() const;
    [[nodiscard]] const Font& font();

    /// Follows a change of the parts' world and palette, which must keep their provinces' kinds.
    void recolor();
    /// Lays out the names and the legend, in place of every layer that is not static. Characters that the fonts lack
    /// are a warning.
    void add_text(const TextLayout& layout);
    /// A layer of the caller's own, such as a caption. Unless it is static, it lasts until the next `add_text`.
    void add_layer(SceneLayer layer);

    /// The regions' names from `least_size` up, in any style.
    std::vector<PlacedName> place_names(double least_size);
    [[nodiscard]] LegendRows legend_rows(const Box& frame);
    const Territories& territories();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace mapbake
