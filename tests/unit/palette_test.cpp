#include <doctest/doctest.h>

#include "mapbake/coloring/map_modes.hpp"
#include "mapbake/textures/match_colors.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

/// Province `id` is pixel `id - 1` of a map that is `width` wide, and has that packed colour.
struct Checkerboard {
    Checkerboard(int width, int height)
        : lookup(labels_from(width, height, [=](int x, int y) { return y * width + x + 1; })) {
        world.width = width;
        world.height = height;
        for (const Run& run : lookup.runs())
            world.provinces.push_back({run.value, std::to_string(run.value), "", Rgb::unpack(run.value)});
        world.attributes[0].values.resize(world.provinces.size());
    }

    Palette palette(std::string_view mode) { return make_palette(world, lookup, mode, Fills(), {}, diagnostics); }

    RunImage lookup;
    World world;
    Diagnostics diagnostics;
};

}  // namespace

TEST_CASE("a realm is the topmost overlord, and a ring of overlords has none") {
    Checkerboard grid(7, 1);
    World& world = grid.world;
    world.attributes[0].values = {"A", "B", "C", "X", "Y", "Z", ""};
    for (const std::string& tag : world.owners()) world.countries[tag].color = generated_color(tag);
    world.countries.erase("");
    add_realms(world);
    CHECK(world.attributes.size() == 1);
    CHECK(grid.palette("realm") == grid.palette("owner"));

    for (const char* pair : {"AB", "BC", "XY", "YZ", "ZY"}) world.countries[{pair[0]}].overlord = pair[1];
    add_realms(world);
    CHECK(world.find_attribute("realm")->values == std::vector<std::string>{"C", "C", "C", "Y", "Y", "Z", ""});
    CHECK(grid.palette("realm")[1] == grid.palette("owner")[3]);
}

TEST_CASE("regions follow owners, whatever their colours") {
    Checkerboard grid(5, 1);
    grid.world.countries = {{"A", {"", Rgb{1, 2, 3}}}, {"B", {"", Rgb{1, 2, 3}}}, {"C", {}}, {"D", {}}};
    grid.world.attributes[0].values = {"A", "B", "C", "", "A"};
    grid.world.provinces[4].kind = Kind::lake;
    const Palette palette = grid.palette("");
    CHECK((palette[1].color == palette[2].color && palette[1].region != palette[2].region));
    CHECK(palette[3].color == generated_color("C"));
    CHECK(codes_of(grid.diagnostics) == "no-color");
    CHECK((palette[4].region == 0 && palette[4].color == Fills().unowned));
    CHECK((palette[5].region == 0 && palette[5].color == Fills().lake));
    CHECK(palette[0].color == Fills().undefined);
}

TEST_CASE("generated colours keep neighbours apart, and numbers get a ramp") {
    Checkerboard grid(30, 30);
    grid.world.attributes.push_back({"county"});
    grid.world.attributes.push_back({"tax"});
    for (int i = 0; i < 900; ++i) {
        grid.world.attributes[1].values.push_back("c" + std::to_string(i));
        grid.world.attributes[2].values.push_back(std::to_string(i % 30 * 5));
    }
    const Palette counties = grid.palette("County");
    for_each_contact(grid.lookup, false, [&](std::uint32_t a, std::uint32_t b) {
        const Rgb p = counties[a].color;
        const Rgb q = counties[b].color;
        CHECK(std::abs(p.r - q.r) + std::abs(p.g - q.g) + std::abs(p.b - q.b) >= 60);
        const Rgb sea = Fills().sea;
        CHECK(std::abs(p.r - sea.r) + std::abs(p.g - sea.g) + std::abs(p.b - sea.b) >= 40);
    });
    const Palette taxes = grid.palette("tax");
    for (int id = 2; id <= 30; ++id) CHECK(taxes[id].color.g < taxes[id - 1].color.g);
    CHECK(error_of([&] { grid.palette("rain"); }) ==
          ": unknown mode 'rain'; this map's modes are owner, county, tax, province");
}

TEST_CASE("a ramp is the same however its numbers are written") {
    const auto colors_of = [](std::vector<std::string> values) {
        Checkerboard grid(4, 1);
        grid.world.attributes.push_back({"wealth", std::move(values)});
        std::string colors;
        for (const PaletteEntry& entry : grid.palette("wealth")) colors += to_hex(entry.color);
        return colors;
    };
    const std::string expected = colors_of({"1200", "35.5", "1234567", "900"});
    CHECK(expected == colors_of({"3", "1", "4", "2"}));
    CHECK(expected == colors_of({"1,200", "35.5", "1,234,567", "900"}));
    CHECK(expected == colors_of({"1.200", "35,5", "1.234.567", "900"}));
    CHECK(expected == colors_of({"1\u00A0200 €", "35,50 €", "1 234 567 €", "900 €"}));
    CHECK(expected == colors_of({"1.2E+03", "3.55E+01", "1.23E+06", "9E+02"}));
    CHECK(colors_of({"1", "n/a", "2", "#N/A"}) == "#ff00ff#fbf0b2#b4b4b4#4d1548#b4b4b4");
    CHECK(colors_of({"#010203", "#A0B0C0", "#010203", "#ffffff"}) == "#ff00ff#010203#a0b0c0#010203#ffffff");
}

TEST_CASE("past 65,535 regions, neighbours still differ") {
    Checkerboard grid(13107, 6);  // 65,535 is five rows
    grid.lookup =
        labels_from(13107, 6, [](int x, int y) { return (y == 1 ? 5 : y - static_cast<int>(y > 1)) * 13107 + x + 1; });
    const Palette palette = grid.palette("province");
    int merged = 0;
    for_each_contact(grid.lookup, false, [&](std::uint32_t a, std::uint32_t b) {
        merged += palette[a].region == palette[b].region ? 1 : 0;
    });
    CHECK(merged == 0);
}

TEST_CASE("an undefined colour gets id 0 and a warning; a painted duplicate goes to the first") {
    Checkerboard grid(4, 2);
    grid.world.provinces[6].color = grid.world.provinces[0].color;
    grid.world.provinces[5].color = grid.world.provinces[4].color = {9, 9, 9};
    Image image = to_image(to_picture(labels_from({"\1\2\3\4", "\1\1xx"}), PixelFormat::rgb8));
    CHECK(make_lookup(grid.world, image, "p.png", grid.diagnostics) == labels_from({"\1\2\3\4", {"\1\1\0\0", 4}}));
    REQUIRE(codes_of(grid.diagnostics) == "duplicate-color undefined-color");
    CHECK(grid.diagnostics.warnings()[1].message ==
          "the colour #780000 (120;0;0), on 2 pixels from x=2 y=1, belongs to no province");
}
