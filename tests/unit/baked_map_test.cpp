#include "mapbake/bake/baked_map.hpp"

#include <doctest/doctest.h>

#include "support.hpp"

namespace mapbake::test {
namespace {

/// Provinces 1 to 6, whose colours pack to their ids. The last is sea, and the others belong to `owners`.
World world_owned_by(std::string_view owners) {
    World world;
    for (std::uint32_t id = 1; id <= 6; ++id) {
        world.provinces.push_back({.id = id, .color = Rgb::unpack(id), .kind = id == 6 ? Kind::sea : Kind::land});
        world.attributes[0].values.emplace_back(owners.substr(id - 1, 1));
    }
    world.countries = {{"A", {"Red", Rgb::hex(0xc03030)}}, {"B", {"Blue", Rgb::hex(0x3030c0)}}};
    return world;
}

Image province_image_of(const RunImage& labels) {
    return to_image(to_picture(labels, PixelFormat::rgb8));
}

TEST_CASE("a conquest in memory equals a bake of the world after it") {
    for (int seed = 0; seed < 8; ++seed) {
        Dice dice(seed);
        const RunImage labels = random_labels(dice, dice.roll(1, 90), dice.roll(1, 60));
        Image image = province_image_of(labels.transformed([](std::uint32_t label) { return label % 6 + 1; }));
        World before = world_owned_by("AABBA");
        World after = world_owned_by("ABBBA");
        before.wrap_x = after.wrap_x = seed % 2 == 0;
        Diagnostics diagnostics;
        BakedMap changed(before, image, {.radius = 9}, diagnostics);
        BakedMap fresh(after, image, {.radius = 9}, diagnostics);
        changed.join_region(2, 3);
        CHECK(changed.color_map().bytes() == fresh.color_map().bytes());
        CHECK(changed.region_map().bytes() == fresh.region_map().bytes());
        CHECK(changed.region_field().bytes() == fresh.region_field().bytes());
        CHECK(changed.draw().bytes() == fresh.draw().bytes());
        CHECK(changed.lookup().bytes() == image.bytes());
    }
}

TEST_CASE("a map in memory picks and recolours provinces, and refuses what makes no sense") {
    Image image = province_image_of(labels_from(4, 1, [](int x, int) { return std::array{1U, 2U, 6U, 9U}.at(x); }));
    Diagnostics diagnostics;
    BakedMap map(world_owned_by("AABBA"), image, {.style = load_style("flat"), .radius = 2}, diagnostics);
    CHECK(codes_of(diagnostics) == "undefined-color");
    CHECK(map.province_at(1, 0)->id == 2);
    for (const int x : {-1, 3, 4}) CHECK(map.province_at(x, 0) == nullptr);
    CHECK(map.mask().bytes().at(1) == 255);
    CHECK(map.mask().bytes().at(2) == 0);
    CHECK(map.province_field().bytes().at(0) == 128);
    CHECK(map.region_field().bytes().at(0) == 255);

    map.set_color(2, Rgb::hex(0x010203));
    const std::vector<std::uint8_t> drawn = map.draw().bytes();
    CHECK(std::vector(drawn.begin(), drawn.begin() + 6) == std::vector<std::uint8_t>{0xc0, 0x30, 0x30, 1, 2, 3});

    CHECK(contains(error_of([&] { map.set_color(7, {}); }), "there is no province 7"));
    CHECK(contains(error_of([&] { map.join_region(6, 1); }), "water"));
    const auto error_for = [&](const World& world, const BakeOptions& options) {
        return error_of([&] { const BakedMap refused(world, image, options, diagnostics); });
    };
    CHECK(contains(error_for(world_owned_by("AABBA"), {.mode = "rain"}), "unknown mode"));
    World world = world_owned_by("AABBA");
    world.attributes[0].values.pop_back();
    CHECK(contains(error_for(world, {}), "one value for each province"));
}

}  // namespace
}  // namespace mapbake::test
