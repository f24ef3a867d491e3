#include "mapbake/folder/map_parts.hpp"

#include "mapbake/core/parallel.hpp"
#include "mapbake/folder/current_borders.hpp"
#include "mapbake/formats/world_json.hpp"

namespace mapbake {

MapParts load_map_parts(const Path& folder, const Style& style, std::optional<double> tolerance, bool is_described) {
    MapParts parts;
    Textures& textures = parts.textures;
    std::optional<Borders> saved;
    parallel_invoke({[&] { textures.lookup = load_lookup(folder / file_names::lookup); },
                     [&] { saved = saved_borders(folder); },
                     [&] {
                         if (is_described) parts.world = load_world(folder / file_names::world);
                     }});
    const auto load_textures = [&] {
        textures.palette = load_palette(folder, textures.lookup.ids, style.fill);
        textures.mode = is_described ? baked_mode(folder, parts.world, textures.palette) : noted_mode(folder);
        if (style.rivers.enabled) textures.rivers = load_rivers(folder, textures.lookup.ids);
        if (style.relief.enabled) textures.heights = heights_in(folder, textures.lookup.ids);
    };
    parallel_invoke(
        {load_textures, [&] { parts.borders = current_borders(std::move(saved), textures.lookup, tolerance); }});
    return parts;
}

}  // namespace mapbake
