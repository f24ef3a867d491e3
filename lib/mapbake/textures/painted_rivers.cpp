#include "mapbake/textures/painted_rivers.hpp"

#include <algorithm>

#include "mapbake/core/id_map.hpp"
#include "mapbake/vector/rivers.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

constexpr std::uint32_t painted_river = 7;
/// An area that is wider than this, on average, is no river.
constexpr int widest_stroke = 16;
constexpr std::size_t most_grounds = 8;

int contrast_of(std::uint32_t a, std::uint32_t b) {
    if (a == transparent_color || b == transparent_color) return a == b ? 0 : 3 * 255;
    return difference(Rgb::unpack(a), Rgb::unpack(b));
}

/// The commonest colour, and then the others that fill wide areas.
std::vector<std::uint32_t> find_grounds(const RunImage& colors, std::vector<Patch> patches) {
    std::ranges::stable_sort(patches, std::greater(), &Patch::pixels);
    patches.resize(std::min(patches.size(), most_grounds));
    IdMap numbers;
    for (std::size_t i = 0; i < patches.size(); ++i) numbers.set(patches[i].value, static_cast<std::uint32_t>(i + 1));
    std::vector<std::int64_t> edges(patches.size() + 1);
    for (int y = 0; y < colors.height(); ++y) {
        for (const Run& run : colors.row(y)) edges[numbers.get(run.value)] += 2;
        for_each_overlap(colors.row(std::max(y - 1, 0)), colors.row(y),
                         [&](int start, int end, auto above, auto below) {
                             if (above == below) return;
                             edges[numbers.get(above)] += end - start;
                             edges[numbers.get(below)] += end - start;
                         });
    }
    std::vector<std::uint32_t> grounds;
    for (std::size_t i = 0; i < patches.size(); ++i) {
        const bool is_wide = 2 * patches[i].pixels > widest_stroke * edges[i + 1] ||
                             8 * patches[i].pixels > std::int64_t{colors.width()} * colors.height();
        // Of two colours, one is the rivers'.
        if (i == 0 || (is_wide && patches.size() > 2)) grounds.push_back(patches[i].value);
    }
    return grounds;
}

/// The provinces' colours, if they are most of the picture.
IdMap provinces_underneath(const std::vector<Patch>& patches, const World& world) {
    IdMap colors;
    for (const Province& province : world.provinces)
        colors.set(province.id == world.transparent_id ? transparent_color : province.color.packed(), 1);
    std::int64_t lead = 0;
    int count = 0;
    for (const Patch& patch : patches) {
        lead += colors.get(patch.value) != 0 ? patch.pixels : -patch.pixels;
        count += static_cast<int>(colors.get(patch.value));
    }
    // White paper and blue ink may each be some province's colour too.
    return lead > 0 && count > 1 && patches.size() > 2 ? colors : IdMap();
}

}  // namespace

RunImage find_painted_rivers(const RunImage& colors, const World& world) {
    std::vector<Patch> patches = list_patches(colors);
    const std::vector<std::uint32_t> grounds = find_grounds(colors, patches);
    const IdMap underneath = provinces_underneath(patches, world);
    const auto contrast = [&](const Patch& patch) {
        if (underneath.get(patch.value) != 0) return 0;
        int least = 3 * 255;
        for (const std::uint32_t ground : grounds) least = std::min(least, contrast_of(patch.value, ground));
        return least;
    };
    // A thin, soft line has more of each faint blend than of its own colour.
    const int of_ink = contrast(std::ranges::max(
        patches, {}, [&](const Patch& patch) { return patch.pixels * contrast(patch) * contrast(patch); }));
    IdMap wet;
    for (const Patch& patch : patches) {
        if (of_ink > 0 && 20 * contrast(patch) > 9 * of_ink) wet.set(patch.value, 1);
    }
    return colors.transformed([&](std::uint32_t color) { return wet.get(color) != 0 ? painted_river : no_river; });
}

}  // namespace mapbake
