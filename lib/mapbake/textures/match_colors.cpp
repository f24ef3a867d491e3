#include "mapbake/textures/match_colors.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/text.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/world/drawing_signs.hpp"

namespace mapbake {
namespace {

std::string describe(const Patch& patch) {
    const Rgb color = Rgb::unpack(patch.value);
    return fmt::format("the colour {} ({};{};{}), on {} from x={} y={},", to_hex(color), color.r, color.g, color.b,
                       counted(patch.pixels, "pixel"), patch.x, patch.y);
}

void list_undefined(std::vector<Patch> patches, std::vector<ColorFault>& faults) {
    // A photograph that is taken for a map has millions.
    constexpr std::size_t most_listed = 10000;
    std::ranges::stable_sort(patches, std::greater(), &Patch::pixels);
    for (std::size_t i = 0; i < std::min(patches.size(), most_listed); ++i)
        faults.push_back({"undefined-color", describe(patches[i]) + " belongs to no province", patches[i]});
    if (patches.size() > most_listed) {
        faults.push_back({"undefined-color",
                          fmt::format("{} more colours belong to no province", patches.size() - most_listed),
                          patches[most_listed]});
    }
}

}  // namespace

RunImage read_colors(const World& world, RowSource& image, const std::string& name) {
    return read_province_colors(image, world.transparent_id != 0 ? Transparency::keep : Transparency::ignore, name);
}

ColorMatch match_colors(const World& world, const RunImage& colors, const std::vector<Patch>& patches) {
    ColorMatch match;
    std::multimap<std::uint32_t, const Province*> losers;
    for (const Province& province : world.provinces) {
        const std::uint32_t color = province.id == world.transparent_id ? transparent_color : province.color.packed();
        if (match.ids.get(color) == 0) {
            match.ids.set(color, province.id);
        } else {
            losers.emplace(color, &province);
        }
    }
    std::vector<Patch> undefined;
    for (const Patch& patch : patches) {
        const std::uint32_t id = match.ids.get(patch.value);
        if (id == 0 && !(patch.value == 0 && world.is_black_wasteland)) undefined.push_back(patch);
        for (auto [loser, end] = losers.equal_range(patch.value); loser != end; ++loser) {
            match.faults.push_back({"duplicate-color",
                                    fmt::format("{} is defined for province {} too, but goes to the id {}",
                                                describe(patch), loser->second->key, id),
                                    patch});
        }
    }
    if (match.ids.get(0) == 0 && world.black_id() != 0) match.ids.set(0, world.black_id());
    if (const auto cause = undefined.empty() ? std::nullopt : find_drawing_cause(colors, match.ids)) {
        match.faults.push_back({"drawn-picture", *cause, undefined.front()});
    } else {
        list_undefined(std::move(undefined), match.faults);
    }
    return match;
}

RunImage make_lookup(const World& world, RowSource& image, const std::string& name, Diagnostics& diagnostics) {
    const ImageShape shape = image.shape();
    if (shape.width != world.width || shape.height != world.height) {
        throw InputError({name},
                         fmt::format("the image is {}x{} pixels, but was {}x{} when it was parsed: parse it again",
                                     shape.width, shape.height, world.width, world.height));
    }
    const RunImage colors = read_colors(world, image, name);
    ColorMatch match = match_colors(world, colors, list_patches(colors));
    for (ColorFault& fault : match.faults) diagnostics.warn(fault.code, {name}, std::move(fault.message));
    return colors.transformed([&](std::uint32_t color) { return match.ids.get(color); });
}

RunImage make_lookup(const World& world, Diagnostics& diagnostics, Storage& storage) {
    ImageFile image(world.images.at("provinces"), storage, Channels::provinces);
    return make_lookup(world, image, image.name(), diagnostics);
}

}  // namespace mapbake
