#include "mapbake/bake/match_colors.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/id_map.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

std::string describe(const Patch& patch) {
    const Rgb color = Rgb::unpack(patch.value);
    return fmt::format("the colour {} ({};{};{}), on {} from x={} y={},", to_hex(color), color.r, color.g, color.b,
                       counted(patch.pixels, "pixel"), patch.x, patch.y);
}

void warn_of_undefined(std::vector<Patch> patches, const std::string& name, Diagnostics& diagnostics) {
    // A photograph that is taken for a map has millions.
    constexpr std::size_t most_listed = 10000;
    std::ranges::stable_sort(patches, std::greater(), &Patch::pixels);
    for (std::size_t i = 0; i < std::min(patches.size(), most_listed); ++i) {
        diagnostics.warn("undefined-color", {name}, describe(patches[i]) + " belongs to no province");
    }
    if (patches.size() > most_listed) {
        diagnostics.warn("undefined-color", {name},
                         fmt::format("{} more colours belong to no province", patches.size() - most_listed));
    }
}

}  // namespace

RunImage make_lookup(const World& world, RowSource& image, const std::string& name, Diagnostics& diagnostics) {
    const ImageShape shape = image.shape();
    if (shape.width != world.width || shape.height != world.height) {
        throw InputError({name},
                         fmt::format("the image is {}x{} pixels, but was {}x{} when it was parsed: parse it again",
                                     shape.width, shape.height, world.width, world.height));
    }
    IdMap ids;
    std::multimap<std::uint32_t, const Province*> losers;
    for (const Province& province : world.provinces) {
        const std::uint32_t color = province.id == world.transparent_id ? transparent_color : province.color.packed();
        if (ids.get(color) == 0) {
            ids.set(color, province.id);
        } else {
            losers.emplace(color, &province);
        }
    }
    const RunImage colors =
        read_province_colors(image, world.transparent_id != 0 ? Transparency::keep : Transparency::ignore);
    std::vector<Patch> undefined;
    for (const Patch& patch : list_patches(colors)) {
        if (ids.get(patch.value) == 0) undefined.push_back(patch);
        for (auto [loser, end] = losers.equal_range(patch.value); loser != end; ++loser) {
            diagnostics.warn("duplicate-color", {name},
                             fmt::format("{} is defined for province {} too, but goes to the id {}", describe(patch),
                                         loser->second->key, ids.get(patch.value)));
        }
    }
    warn_of_undefined(std::move(undefined), name, diagnostics);
    return colors.transformed([&](std::uint32_t color) { return ids.get(color); });
}

RunImage make_lookup(const World& world, Diagnostics& diagnostics) {
    ImageFile image(world.images.at("provinces"));
    return make_lookup(world, image, image.name(), diagnostics);
}

}  // namespace mapbake
