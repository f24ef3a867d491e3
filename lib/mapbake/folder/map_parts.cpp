#include "mapbake/folder/map_parts.hpp"

#include "mapbake/core/limits.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/folder/bake_folder.hpp"
#include "mapbake/folder/current_borders.hpp"

namespace mapbake {

Lookup load_lookup(const Path& path, Storage& storage) {
    ImageFile file(path, storage);
    Lookup lookup{read_runs(file), note(file.notes(), "wrap") == "1"};
    if (file.shape().format == PixelFormat::rgba8)
        lookup.ids = lookup.ids.transformed([](std::uint32_t rgba) { return rgba & limits::province_id; });
    return lookup;
}

MapParts load_map_parts(const Path& path, const Style& style, std::optional<double> tolerance, bool is_described,
                        Storage& storage) {
    const BakeFolder folder(path, storage);
    MapParts parts;
    Textures& textures = parts.textures;
    std::optional<Borders> saved;
    parallel_invoke({[&] { textures.lookup = folder.lookup(); }, [&] { saved = folder.borders(); },
                     [&] {
                         if (is_described) parts.world = folder.world();
                     }});
    const auto load_textures = [&] {
        const RunImage& ids = textures.lookup.ids;
        textures.palette = folder.palette(ids, style.fill);
        textures.mode = is_described ? folder.checked_mode(parts.world, textures.palette) : folder.noted_mode();
        if (style.rivers.enabled) textures.rivers = folder.rivers(ids);
        if (style.relief.enabled) textures.heights = folder.heights(ids);
    };
    parallel_invoke(
        {load_textures, [&] { parts.borders = current_borders(std::move(saved), textures.lookup, tolerance); }});
    return parts;
}

}  // namespace mapbake
