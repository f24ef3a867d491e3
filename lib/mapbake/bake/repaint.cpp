#include "mapbake/bake/repaint.hpp"

#include "mapbake/coloring/map_modes.hpp"
#include "mapbake/core/hash.hpp"

namespace mapbake {

std::uint64_t basis_of_large_textures(const World& world) {
    std::vector<std::int64_t> numbers{world.width, world.height, world.wrap_x ? 1 : 0, world.transparent_id,
                                      world.black_id()};
    for (const Province& province : world.provinces)
        numbers.insert(numbers.end(), {province.id, province.color.packed(), static_cast<int>(province.kind)});
    std::uint64_t basis = hash_bytes(std::as_bytes(std::span(numbers)));
    for (const auto& [role, path] : world.images) basis = hash_text(path.string(), hash_text(role, basis));
    return basis;
}

Textures repaint_textures(const Path& folder, const World& world, std::string_view typed_mode, const Fills& fills,
                          Diagnostics& diagnostics) {
    Textures textures;
    textures.mode = resolve_mode(world, typed_mode);
    textures.lookup = load_lookup(folder / file_names::lookup);
    textures.palette = make_palette(world, textures.lookup.ids, textures.mode, fills, {}, diagnostics);
    return textures;
}

}  // namespace mapbake
