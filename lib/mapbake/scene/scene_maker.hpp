#pragma once

#include <optional>
#include <set>

#include "mapbake/coloring/styled_palette.hpp"
#include "mapbake/labels/province_names.hpp"
#include "mapbake/labels/region_names.hpp"
#include "mapbake/scene/legend_rows.hpp"
#include "mapbake/scene/map_parts.hpp"
#include "mapbake/scene/scene.hpp"

namespace mapbake {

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

/// Makes the scene of a map in a style. `parts` and `diagnostics` must outlive it.
class SceneMaker {
public:
    /// `highlighted` is as `provinces_of` takes it; if there are none, nothing is muted.
    SceneMaker(const MapParts& parts, const Style& style, std::vector<std::string> highlighted,
               Diagnostics& diagnostics);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// The map as the scene colours it.
    [[nodiscard]] const MapData& map() const { return *map_; }
    [[nodiscard]] const Font& font();

    /// Follows a change of the parts' world and palette, which must keep their provinces' kinds.
    void recolor();
    /// Lays out the names and the legend. Characters that the fonts lack are a warning.
    void add_text(const TextLayout& layout);

    /// The regions' names from `least_size` up, in any style.
    std::vector<PlacedName> place_names(double least_size);
    [[nodiscard]] LegendRows legend_rows(const Box& frame);
    const Territories& territories();

private:
    [[nodiscard]] Ink river_ink() const;
    [[nodiscard]] InkGroup label_ink(const TextStyle& look, std::uint32_t id, std::string_view title,
                                     std::vector<InkShape> shapes) const;
    void add_legend(const LegendRows& rows, const TextLayout& layout);
    void prepare_province_names();
    void add_province_names(const TextLayout& layout);
    void warn_of(std::string_view text, const std::u32string& missing);

    const MapParts& parts_;
    std::vector<std::string> highlighted_;
    Diagnostics& diagnostics_;
    Scene scene_;
    std::optional<WastelandNeighbors> neighbors_;
    std::optional<MapData> map_;
    /// Each of these is made when it is first needed.
    std::optional<Territories> territories_;
    std::optional<Font> font_;
    std::optional<RegionNamePlacer> placer_;
    std::optional<ProvinceNamePlacer> province_namer_;
    std::uint64_t province_names_hash_ = 0;
    std::set<std::string, std::less<>> warned_;
};

}  // namespace mapbake
