#include "mapbake/raster/composite.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "mapbake/compute/host_device.hpp"
#include "mapbake/formats/style_file.hpp"
#include "mapbake/raster/field.hpp"
#include "mapbake/raster/short_ids.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

constexpr Rgb red{200, 40, 40};
constexpr Rgb blue{60, 90, 160};

/// Ids 1 and 2 are one country, 3 is another of the same colour, 4 and 5 are sea, and 6 is a lake.
Palette test_palette() {
    Palette palette{{},
                    {red, Kind::land, 1},
                    {red, Kind::land, 1},
                    {red, Kind::land, 2},
                    {blue, Kind::sea},
                    {blue, Kind::sea},
                    {blue, Kind::lake}};
    palette.resize(16, {{9, 9, 9}, Kind::wasteland});
    return palette;
}

Image draw(const RunImage& lookup, const Style& style, const FieldOptions& options = {},
           Device& device = host_device()) {
    const Palette palette = test_palette();
    Image regions = to_image(distance_field(region_labels(lookup, palette), options, host_device()));
    Image provinces = to_image(distance_field(lookup, options, host_device()));
    return to_image(composite({lookup, palette, {regions, options.radius}, {provinces, options.radius}, options.wrap},
                              style, device));
}

Rgb color_at(const Image& image, int x, int y) {
    return {image.pixel(x, y)[0], image.pixel(x, y)[1], image.pixel(x, y)[2]};
}

int channel_gap(Rgb a, Rgb b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

RunImage halves(std::uint32_t left, std::uint32_t right) {
    return labels_from(100, 5, [=](int x, int /*y*/) { return x < 50 ? left : right; });
}

Style with_only(Line Style::*line, double width) {
    Style style = load_style("flat");
    style.*line = {.color = {0, 0, 0}, .width = width};
    return style;
}

/// How many pixels' worth of black a row has.
double ink(const Image& image, const RunImage& lookup) {
    double sum = 0;
    for (int x = 0; x < lookup.width(); ++x)
        sum += 1 - color_at(image, x, 2).b / static_cast<double>(test_palette()[lookup.at(x, 2)].color.b);
    return sum;
}

}  // namespace

TEST_CASE("the flat style is the colour map exactly") {
    Dice dice(15);
    for (int round = 0; round < 8; ++round) {
        const RunImage lookup = random_labels(dice, 67, 140);
        Image map = draw(lookup, load_style("flat"));
        CHECK(read_runs(map) ==
              lookup.transformed([palette = test_palette()](std::uint32_t id) { return palette[id].color.packed(); }));
    }
}

TEST_CASE("each line is as wide as its style says, and lies only on its own kind of border") {
    const std::array<std::pair<Line Style::*, RunImage>, 5> lines{{{&Style::province_line, halves(1, 2)},
                                                                   {&Style::country_line, halves(1, 3)},
                                                                   {&Style::coast_line, halves(1, 4)},
                                                                   {&Style::sea_line, halves(4, 5)},
                                                                   {&Style::lake_line, halves(1, 6)}}};
    for (const double width : {0.5, 1.0, 2.0, 3.0, 7.0, 20.0}) {
        for (const auto& [line, unused] : lines) {
            for (const auto& [border, lookup] : lines) {
                const bool belongs =
                    line == border || (line == &Style::province_line && border == &Style::country_line);
                INFO("width ", width);
                CHECK(std::abs(ink(draw(lookup, with_only(line, width)), lookup) - (belongs ? width : 0)) < 0.16);
            }
        }
    }
}

TEST_CASE("a fill fades into its border colour by a smoothstep") {
    Style style = load_style("flat");
    style.gradient = {.start = 2, .width = 20, .border_color = {0, 0, 255}, .border_strength = 1, .inner_strength = 0};
    for (const FieldOptions& options : {FieldOptions{}, FieldOptions{.radius = 900, .format = PixelFormat::gray16}}) {
        const Image map = draw(halves(1, 3), style, options);
        for (int x = 50; x < 100; ++x) {
            const double t = std::clamp((x - 49.5 - 2) / 20, 0.0, 1.0);
            CHECK(channel_gap(color_at(map, x, 2), mix({0, 0, 255}, red, t * t * (3 - 2 * t))) <= 2);
        }
    }
}

TEST_CASE("a one-pixel island keeps its colour") {
    const Image map = draw(labels_from(21, 21, [](int x, int y) { return x == 10 && y == 10 ? 1 : 4; }), Style());
    CHECK(channel_gap(color_at(map, 10, 10), red) < 50);
}

TEST_CASE("a map that wraps has no seam") {
    Dice dice(16);
    const RunImage lookup = random_labels(dice, 90, 40);
    const RunImage turned = labels_from(90, 40, [&](int x, int y) { return lookup.at((x + 45) % 90, y); });
    Image map = draw(lookup, Style(), {.wrap = true});
    Image turned_map = draw(turned, Style(), {.wrap = true});
    const RunImage colors = read_runs(map);
    CHECK(read_runs(turned_map) == labels_from(90, 40, [&](int x, int y) { return colors.at((x + 45) % 90, y); }));
}

TEST_CASE("every device draws the same pixels") {
    Dice dice(17);
    for (int round = 0; round < 8; ++round) {
        const int width = dice.roll(1, 100);
        const RunImage lookup = random_labels(dice, width, dice.roll(1, 150));
        Style style;
        style.country_line.width = style.province_line.width = style.coast_line.width = 1 + round;
        const FieldOptions options{.wrap = round % 2 == 0,
                                   .format = round % 3 == 0 ? PixelFormat::gray16 : PixelFormat::gray8};
        const Image expected = draw(lookup, style, options);
        for (const auto& device : all_devices())
            CHECK(draw(lookup, style, options, *device).bytes() == expected.bytes());
    }
}

TEST_CASE("a style file changes what it names, and locates its mistakes") {
    const Folder folder;
    const auto load = [&](std::string_view text) {
        folder.write("s.toml", text);
        return load_style(folder / "s.toml");
    };
    const Style style =
        load("base = 'flat'\n[Country-Line]\nenabled = true\ncolour = [1, 2, 3]\nwidth = 3\n[fill]\nsea = '#102030'");
    CHECK((style.country_line.enabled && style.country_line.width == 3 && style.country_line.color == Rgb{1, 2, 3}));
    CHECK((!style.gradient.enabled && style.fill.sea == Rgb{16, 32, 48}));
    CHECK(contains(error_of([&] { load("[fill]\nocean = '#000000'"); }), "s.toml:2:1: unknown setting 'ocean'"));
    CHECK(error_of([&] { load("[coast_line]\nopacity = 2"); }) == "s.toml:2:11: this must be a number from 0 to 1");
    CHECK(contains(error_of([&] { load("[fill]\nsea = #000000"); }), "s.toml:2:"));
}

TEST_CASE("neighbours have different short ids, however many provinces there are") {
    const RunImage sea = labels_from(1024, 512, [](int x, int y) { return x % 2 + y % 2 > 0 ? 1 : 2 + x + 1024 * y; });
    const ShortIds short_ids(sea, sea.highest_value() + 1, true);
    int clashes = 0;
    for_each_contact(sea, true, [&](auto a, auto b) { clashes += short_ids.of(a) == short_ids.of(b) ? 1 : 0; });
    CHECK(clashes == 0);
}
