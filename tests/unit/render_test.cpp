#include "mapbake/render/render.hpp"

#include <doctest/doctest.h>

#include <optional>

#include "mapbake/compute/host_device.hpp"
#include "mapbake/formats/style_file.hpp"
#include "mapbake/render/curve_field.hpp"
#include "mapbake/vector/trace.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

/// Ids 0 and 1 are two countries, black and white. The others are of every kind.
Palette mixed_palette() {
    Palette palette{{{0, 0, 0}, Kind::land, 1}, {{255, 255, 255}, Kind::land, 2}};
    for (std::uint32_t id = 2; id < 16; ++id) {
        const auto kind = static_cast<Kind>(id % 4);
        palette.push_back({Rgb::unpack(static_cast<std::uint32_t>(scramble(id))), kind,
                           static_cast<std::uint16_t>(is_water(kind) ? 0 : id % 3)});
    }
    return palette;
}

View view_of(const Borders& borders, double scale, std::optional<Crop> crop = std::nullopt) {
    return make_view(borders.width, borders.height, borders.wrap,
                     crop.value_or(whole_map(borders.width, borders.height)), scale);
}

Image rendered(const Borders& borders, const Style& style, const View& view, Device& device = host_device()) {
    return to_image(render(Scene(borders, mixed_palette(), style), view, device));
}

/// The polygons of all borders, with their copies beyond the seam.
std::vector<std::pair<Vec, Vec>> segments_of(const Borders& borders) {
    std::vector<std::pair<Vec, Vec>> segments;
    for (int arc = 0; std::cmp_less(arc, borders.arcs.size()); ++arc) {
        const auto points = borders.polygon(arc);
        for (std::size_t i = 1; i < points.size() && borders.arcs[arc].is_border(); ++i) {
            for (int turn = -static_cast<int>(borders.wrap); turn <= static_cast<int>(borders.wrap); ++turn) {
                const Vec shift{static_cast<double>(turn * borders.width), 0};
                segments.emplace_back(in_pixels(points[i - 1]) + shift, in_pixels(points[i]) + shift);
            }
        }
    }
    return segments;
}

}  // namespace

TEST_CASE("fills are exact by area at any scale, up to the map's edge") {
    const Borders borders = trace(labels_from(61, 47, [](int x, int y) { return std::hypot(x - 30, y - 22) > 15.5; }));
    const double disc = ring_area(borders.polygon(borders.faces[0].rings[0]));
    for (const double scale : {0.13, 0.5, 1.0, 2.37, 9.0}) {
        const Image image = rendered(borders, load_style("flat"), view_of(borders, scale));
        double black = 0;
        for (const std::uint8_t value : image.bytes()) black += (255 - value) / (3 * 255.0);
        CHECK(black == doctest::Approx(disc * scale * scale).epsilon(scale < 1 ? 0.03 : 0.004));
        CHECK(image.bytes().back() == 255);
    }
}

TEST_CASE("a shallow staircase at 16x has a straight, crisp line of even width") {
    const Borders borders = trace(labels_from(60, 12, [](int x, int y) { return y > 3 + x / 12 ? 1 : 2; }));
    Palette palette{{}, {{255, 255, 255}, Kind::land, 1}, {{255, 255, 255}, Kind::land, 2}};
    Style style = load_style("flat");
    style.country_line = {.color = {0, 0, 0}, .width = 0.5};
    const Image image = to_image(render(Scene(borders, palette, style), view_of(borders, 16), host_device()));
    std::vector<double> middles;
    for (int x = 16; x < 944; ++x) {
        double ink = 0;
        double moment = 0;
        int grey = 0;
        for (int y = 0; y < 192; ++y) {
            const double darkness = 1 - image.pixel(x, y)[0] / 255.0;
            ink += darkness;
            moment += darkness * y;
            grey += darkness > 0 && darkness < 1 ? 1 : 0;
        }
        CHECK((std::abs(ink - 8.03) < 0.05 && grey <= 3));
        middles.push_back(moment / ink);
    }
    for (std::size_t i = 0; i < middles.size(); ++i) {
        CHECK(std::abs(middles[i] - std::lerp(middles.front(), middles.back(), static_cast<double>(i) / 927)) < 0.05);
    }
}

TEST_CASE("a crop is that part of the whole picture, across the seam too") {
    Dice dice(25);
    for (int round = 0; round < 10; ++round) {
        const Borders borders = trace(random_labels(dice, 50, 60), {.wrap = true});
        const Image whole = rendered(borders, Style(), view_of(borders, 3));
        const Point corner{dice.roll(-10, 45), dice.roll(0, 40)};
        const Image part =
            rendered(borders, Style(), view_of(borders, 3, Crop{1.0 * corner.x, 1.0 * corner.y, 17, 20}));
        int worst = 0;
        for (int i = 0; i < 51 * 60 * 3; ++i) {
            const std::uint8_t* same = whole.pixel(wrap_around(3 * corner.x + i / 3 % 51, 150), 3 * corner.y + i / 153);
            worst = std::max(worst, std::abs(part.bytes()[i] - same[i % 3]));
        }
        CHECK(worst <= (corner.x >= 0 && corner.x + 17 <= 50 ? 0 : 2));
    }
}

TEST_CASE("crops that touch give views that touch") {
    int next = 0;
    for (int x = 0; x < 123; x += 41) {
        const View view = make_view(123, 9, false, {1.0 * x, 0, 41, 9}, 2.5);
        CHECK(std::exchange(next, view.left + view.width) == view.left);
    }
    CHECK(next == 308);
}

TEST_CASE("a border on land leaves no trace of the sea's line") {
    const Borders borders = trace(labels_from(20, 20, [](int x, int y) { return y < 10 ? 5 : x / 10; }));
    Style style = load_style("flat");
    style.province_line = {.color = {9, 9, 9}, .width = 4};
    const Image plain = rendered(borders, style, view_of(borders, 4));
    style.sea_line = {.color = {255, 0, 0}, .width = 4};
    CHECK(rendered(borders, style, view_of(borders, 4)).bytes() == plain.bytes());
}

TEST_CASE("a field of curves is the distance to the nearest, by brute force") {
    Dice dice(26);
    for (int round = 0; round < 12; ++round) {
        const Borders borders = trace(random_labels(dice, 24, 20), {.wrap = round % 2 == 0});
        const auto segments = segments_of(borders);
        const FieldOptions options{.radius = std::array{3, 32, 500}.at(round % 3), .format = PixelFormat::gray16};
        const double scale = round < 6 ? 1 : 2.5;
        const Image field =
            to_image(curve_field(borders, std::identity(), view_of(borders, scale), options, host_device()));
        double worst = 0;
        for (int i = 0; i < field.shape().pixels(); ++i) {
            const Point pixel{i % field.shape().width, i / field.shape().width};
            const Vec centre = Vec{pixel.x + 0.5, pixel.y + 0.5} * (1 / scale);
            double nearest = options.radius;
            for (const auto& [a, b] : segments) {
                nearest = std::min(
                    nearest,
                    length(centre - a - (b - a) * std::clamp(dot(centre - a, b - a) / dot(b - a, b - a), 0.0, 1.0)));
            }
            const std::uint8_t* value = field.pixel(pixel.x, pixel.y);
            worst = std::max(worst, std::abs((value[0] * 256 + value[1]) / 65535.0 * options.radius - nearest));
        }
        CHECK(worst < 0.07 + options.radius / 4000.0);
    }
}

TEST_CASE("every device renders the same pixels") {
    Dice dice(27);
    for (const double scale : {0.4, 1.0, 3.3, 40.0}) {
        const Borders borders = trace(random_labels(dice, 45, 30), {.wrap = true});
        const View view = view_of(borders, scale, Crop{0, 0, std::min(45.0, 200 / scale), std::min(30.0, 150 / scale)});
        const auto field_on = [&](Device& device) {
            return to_image(curve_field(borders, std::identity(), view, {}, device)).bytes();
        };
        for (const auto& device : all_devices()) {
            CHECK(rendered(borders, Style(), view, *device).bytes() == rendered(borders, Style(), view).bytes());
            CHECK(field_on(*device) == field_on(host_device()));
        }
    }
}
