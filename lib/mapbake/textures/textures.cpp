#include "mapbake/textures/textures.hpp"

#include "mapbake/coloring/map_modes.hpp"
#include "mapbake/coloring/styled_palette.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/textures/match_colors.hpp"
#include "mapbake/textures/source_images.hpp"

namespace mapbake {

Textures make_textures(const World& world, std::string_view typed_mode, const Fills& fills, Diagnostics& diagnostics,
                       Storage& storage) {
    Textures textures;
    textures.mode = resolve_mode(world, typed_mode);
    Diagnostics of_images;
    // Each picture may have to be decoded from its top, on one thread.
    parallel_invoke({[&] {
                         textures.lookup = {make_lookup(world, diagnostics, storage), world.wrap_x};
                     },
                     [&] {
                         textures.rivers = rivers_of(world, of_images, storage);
                         textures.heights = heightmap_of(world, of_images, storage);
                     }});
    textures.palette = make_palette(world, textures.lookup.ids, textures.mode, fills, {}, diagnostics);
    diagnostics.absorb(of_images);
    return textures;
}

Palette shown_palette(const RunImage& ids, bool wrap, const Palette& palette, std::string_view mode,
                      const Style& style) {
    if (!style.wasteland.enabled || !is_country_mode(mode)) return styled(palette, style, nullptr);
    const WastelandNeighbors neighbors(ids, wrap, palette);
    return styled(palette, style, &neighbors);
}

}  // namespace mapbake
