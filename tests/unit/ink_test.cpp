#include <doctest/doctest.h>

#include <numbers>

#include "mapbake/ink/font.hpp"
#include "mapbake/render/ink_scanner.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

/// White ink on black, so that a channel is the coverage.
Image inked(const std::vector<InkShape>& shapes, const View& view, int period = 0) {
    const Ink ink{{.color = {255, 255, 255}, .shapes = shapes}};
    Picture black = picture_by_rows({view.width, view.height},
                                    [&](int /*y*/, std::uint8_t* row) { std::fill_n(row, 3 * view.width, 0); });
    black.band_rows = 13;
    return to_image(with_ink(black, ink, view, period));
}

double inked_area(const Image& image) {
    double sum = 0;
    for (const int value : image.bytes()) sum += value;
    return sum / (3 * 255);
}

double distance_to_path(Vec point, const std::vector<Vec>& path) {
    double least = Box::endless;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Vec way = path[i] - path[i - 1];
        const double t = std::clamp(dot(point - path[i - 1], way) / std::max(dot(way, way), 1e-9), 0.0, 1.0);
        least = std::min(least, length(point - path[i - 1] - way * t));
    }
    return least;
}

}  // namespace

TEST_CASE("ink covers the area of its shapes, and overlaps count once") {
    Outline disc;
    disc.add_circle({20, 20}, 15);
    const InkShape shape{share(disc)};
    const double area = inked_area(inked({shape}, {3, 0, 0, 120, 120})) / 9;
    CHECK(area == doctest::Approx(std::numbers::pi * 15 * 15).epsilon(0.004));
    CHECK(inked_area(inked({shape, shape}, {3, 0, 0, 120, 120})) / 9 == area);
}

TEST_CASE("a pen covers what lies within its radius, however sharply its path turns") {
    for (int seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        std::vector<Vec> path;
        Outline outline;
        for (int i = dice.roll(2, 7); i > 0; --i) {
            path.push_back({dice.roll(10, 50) * 1.0, dice.roll(10, 50) * 1.0});
            path.size() == 1 ? outline.move_to(path.back()) : outline.line_to(path.back());
        }
        const double radius = dice.roll(2, 8);
        const Image image = inked({{.outline = share(outline), .pen = 2 * radius}}, {1, 0, 0, 60, 60});
        int wrong = 0;
        for (int at = 0; at < 60 * 60; ++at) {
            const int x = at % 60;
            const int y = at / 60;
            const double beyond = distance_to_path({x + 0.5, y + 0.5}, path) - radius;
            if (std::abs(beyond) > 1) wrong += *image.pixel(x, y) != (beyond < 0 ? 255 : 0) ? 1 : 0;
        }
        REQUIRE_MESSAGE(wrong == 0, seed);
    }
}

TEST_CASE("views of one scale get the same ink, beyond the seam too") {
    std::vector<InkShape> shapes;
    const Font font{{}, disk()};
    font.shape("Quayside").set(shapes, {3.3, 30.1}, 9.7);
    const Image whole = inked(shapes, {2.5, 0, 0, 200, 100}, 80);
    REQUIRE(inked_area(whole) > 500);
    const Image part = inked(shapes, {2.5, 171, 57, 90, 30}, 80);
    for (int at = 0; at < 90 * 30; ++at)
        REQUIRE(*part.pixel(at % 90, at / 90) == *whole.pixel((at % 90 + 171) % 200, at / 90 + 57));
}

TEST_CASE("text is shaped: kerned, in capitals of any alphabet, and with what is missing told") {
    const Font font{{}, disk()};
    const TextLine h = font.shape("H");
    CHECK(h.box.top == doctest::Approx(-1).epsilon(0.02));
    CHECK(font.shape("AV").width() < font.shape("A").width() + font.shape("V").width() - 0.02);
    for (const auto& [typed, capitals] : {std::pair("Straße", "STRASSE"), {"Київ", "КИЇВ"}, {"e\u0301", "É"}})
        CHECK(font.shape(typed, Font::Setting::spaced_capitals).edges ==
              font.shape(capitals, Font::Setting::spaced_capitals).edges);
    CHECK(font.shape("Ming 明").missing == U"明");
    const TextLine numbered = font.shape("של 19");
    CHECK(numbered.glyphs.at(0).outline == font.shape("1").glyphs.at(0).outline);
    const Folder folder;
    folder.write("font.ttf", "not a font");
    CHECK(contains(error_of([&] { const Font broken({folder / "font.ttf"}, disk()); }),
                   "font.ttf: this is not a TrueType"));
}
