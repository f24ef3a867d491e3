#include "mapbake/raster/region_field.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "mapbake/compute/host_device.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

Palette few_regions(Dice& dice, const RunImage& lookup) {
    Palette palette(std::ranges::max(lookup.runs(), {}, &Run::value).value + 1);
    for (PaletteEntry& entry : palette) entry.region = static_cast<std::uint16_t>(dice.roll(0, 2));
    return palette;
}

void copy_windows(const Image& from, const std::vector<Window>& windows, Image& to) {
    for (const Window& window : windows) {
        REQUIRE((window.left >= 0 && window.top >= 0));
        REQUIRE((window.right <= to.shape().width && window.bottom <= to.shape().height));
        for (int y = window.top; y < window.bottom; ++y)
            std::copy(from.pixel(window.left, y), from.pixel(window.right, y), to.pixel(window.left, y));
    }
}

}  // namespace

TEST_CASE("a region field that follows conquests equals a fresh one, and says where it changed") {
    for (int seed = 0; seed < 120; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const int width = dice.roll(1, 160);
        const int height = dice.roll(1, 70);
        const RunImage blocks = labels_from(width, height, [](int x, int y) { return (x + 3) / 7 % 19 + y / 5 * 19; });
        const RunImage lookup = seed % 2 == 0 ? random_labels(dice, width, height) : blocks;
        const FieldOptions options{.radius = seed % 10 == 9 ? 200 : dice.roll(1, 14),
                                   .wrap = dice.roll(0, 1) == 1,
                                   .format = seed % 3 == 0 ? PixelFormat::gray16 : PixelFormat::gray8};
        RegionField field(lookup, few_regions(dice, lookup), options);
        Image texture = field.image();
        for (int turn = 0; turn < 6; ++turn) {
            const std::uint32_t id = lookup.at(turn == 0 ? 0 : dice.roll(0, width - 1), dice.roll(0, height - 1));
            const PaletteEntry entry{.kind = dice.roll(0, 5) == 0 ? Kind::sea : Kind::land,
                                     .region = static_cast<std::uint16_t>(dice.roll(0, 3))};
            copy_windows(field.image(), field.change(id, entry), texture);
            REQUIRE(field.palette()[id].region_label() == entry.region_label());
            const Image fresh =
                to_image(distance_field(region_labels(lookup, field.palette()), options, host_device()));
            REQUIRE(field.image().bytes() == fresh.bytes());
            REQUIRE(texture.bytes() == fresh.bytes());
        }
    }
}

TEST_CASE("a conquest redoes only the surroundings of the province's parts") {
    const RunImage lookup = labels_from(400, 100, [](int x, int y) { return y == 50 && (x == 1 || x == 200) ? 2 : 1; });
    RegionField field(lookup, Palette(3), {.radius = 4, .wrap = true});
    CHECK(field.change(2, {.color = {1, 2, 3}}).empty());
    const std::vector<Window> expected{{397, 46, 400, 55}, {0, 46, 6, 55}, {196, 46, 205, 55}};
    CHECK(field.change(2, {.region = 1}) == expected);
    CHECK(*field.image().pixel(399, 51) == std::lround(255 * std::sqrt(5.0) / 4));
    CHECK(contains(error_of([&] { field.change(3, {}); }), "no province 3"));
    CHECK(contains(error_of([&] { RegionField(lookup, Palette(3), {.method = FieldMethod::jump_flood}); }), "exact"));
}
