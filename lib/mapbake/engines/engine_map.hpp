#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "mapbake/engines/shader_plan.hpp"
#include "mapbake/engines/texture_split.hpp"
#include "mapbake/folder/bake_folder.hpp"
#include "mapbake/model/map_data.hpp"

namespace mapbake {

/// The textures that all tiles share, and those that each tile has, by the start of their files' names.
constexpr auto engine_tables =
    std::to_array<std::string_view>({"colormap", "regionmap", "stripemap", "regioncolors", "baked"});
constexpr auto engine_tile_textures =
    std::to_array<std::string_view>({"lookup", "field-region", "field-province", "nearest"});

/// Tables first, in the order of their bindings.
std::vector<std::string_view> engine_textures();
/// What shaders call a texture.
std::string uniform_name(std::string_view texture);

/// A bake folder as a shader needs it. docs/engines.md describes the textures and map.json.
class EngineMap {
public:
    static constexpr int least_max_side = 256;
    static constexpr int greatest_max_side = 16384;

    /// No texture will be wider or higher than `max_side`. Throws InputError if the folder's files do not belong
    /// together, and UsageError if `max_side` is out of range or too small for the ids. Warns if the style has
    /// textures or hills, which shaders leave out.
    EngineMap(const BakeFolder& folder, const Style& style, int max_side, Diagnostics& diagnostics);

    [[nodiscard]] const ShaderPlan& plan() const { return plan_; }
    [[nodiscard]] const std::vector<TextureTile>& tiles() const { return tiles_; }
    /// Whether a tile's own left and right sides are joined.
    [[nodiscard]] bool tiles_wrap() const { return wraps() && tiles_.front().area.width() == lookup_.ids.width(); }

    /// The text of map.json.
    [[nodiscard]] std::string description() const;

    /// Makes each texture in turn: gray8, rgb8 or rgba8. The picture lasts only for that call.
    using TextureSink = std::function<void(std::string_view texture, const std::string& file, const Picture& picture)>;
    void make_textures(const TextureSink& sink);

private:
    [[nodiscard]] bool wraps() const { return region_field_.wrap; }
    [[nodiscard]] int id_count() const;

    Lookup lookup_;
    /// As the style shows it, once the constructor has checked the other files against it.
    Palette palette_;
    World world_;
    std::string mode_;
    FieldFile province_field_;
    FieldFile region_field_;
    ShaderPlan plan_;
    std::vector<TextureTile> tiles_;
    Borders borders_;
    /// By region number.
    std::vector<Rgb> region_colors_;
};

}  // namespace mapbake
