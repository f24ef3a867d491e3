#include "mapbake/series/fingerprints.hpp"

#include "mapbake/core/hash.hpp"
#include "mapbake/raster/shading.hpp"

namespace mapbake {
namespace {

template <class... Numbers>
std::uint64_t hash_numbers(std::uint64_t seed, Numbers... numbers) {
    const std::array values{static_cast<double>(numbers)...};
    return hash_bytes(std::as_bytes(std::span(values)), seed);
}

std::uint64_t hash_layers(std::uint64_t hash, const Scene& scene, bool are_static) {
    for (const SceneLayer& layer : scene.layers()) {
        if (layer.is_static != are_static) continue;
        hash = hash_numbers(hash, layer.level);
        for (const InkGroup& group : layer.ink) {
            for (const InkShape& shape : group.shapes) hash = scramble(hash ^ fingerprint_of(group, shape));
        }
    }
    return hash;
}

}  // namespace

std::uint64_t fingerprint_of(const InkGroup& group, const InkShape& shape) {
    const auto [origin, axis] = shape.pose;
    return hash_numbers(shape.outline->fingerprint(), group.color.packed(), group.opacity, origin.x, origin.y, axis.x,
                        axis.y, shape.pen);
}

std::uint64_t static_fingerprint(const Scene& scene, const SeriesOptions& options) {
    const Style& style = scene.style;
    // The finest units that hold the widest glow and the widest line.
    const kernels::ShadingParameters shading = shading_parameters(style, {.glow = 64, .line = 512});
    std::uint64_t hash =
        hash_bytes(std::as_bytes(std::span(&shading, 1)), hash_text(options.version, scene.borders.source));
    hash = hash_numbers(hash, scene.borders.tolerance, scene.period(), style.stripes.spacing, style.stripes.share,
                        style.fill.transparent_sea, options.compression == Compression::small);
    for (const auto& [levels, strength, repeat, is_on_water] : scene.ground.layers) {
        hash = hash_bytes(std::as_bytes(std::span(levels[0].bytes())),
                          hash_numbers(hash, levels[0].shape().width, strength, repeat, is_on_water));
    }
    return hash_layers(hash, scene, /*are_static=*/true);
}

std::string picture_fingerprint(std::uint64_t static_hash, const Scene& scene, const View& view) {
    std::uint64_t hash = hash_numbers(static_hash, view.scale, view.left, view.top, view.width, view.height);
    for (const PaletteEntry& entry : scene.palette)
        hash = hash_numbers(hash, entry.color.packed(), entry.region_label(), entry.is_painted,
                            entry.stripes ? entry.stripes->packed() + 1 : 0);
    return hash_to_string(hash_layers(hash, scene, /*are_static=*/false));
}

}  // namespace mapbake
