#include "mapbake/raster/upscale.hpp"

#include <doctest/doctest.h>

#include "mapbake/compute/host_device.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

std::uint32_t scattered_color(std::uint32_t label) {
    return static_cast<std::uint32_t>(scramble(label));
}

RunImage enlarged(const RunImage& pixels, PixelFormat format, const UpscaleOptions& options,
                  Device& device = host_device()) {
    Image image = to_image(to_picture(pixels, format));
    Image result = to_image(upscale(image, options, device));
    return read_runs(result);
}

RunImage transposed(const RunImage& image) {
    return labels_from(image.height(), image.width(), [&](int x, int y) { return image.at(y, x); });
}

RunImage mirrored(const RunImage& image) {
    return labels_from(image.width(), image.height(), [&](int x, int y) { return image.at(image.width() - 1 - x, y); });
}

}  // namespace

TEST_CASE("every device enlarges to the same pixels") {
    Dice dice(12);
    for (int round = 0; round < 14; ++round) {
        const int width = dice.roll(1, 70);
        const RunImage pixels = random_labels(dice, width, dice.roll(1, 80)).transformed(scattered_color);
        const PixelFormat format = round < 7 ? PixelFormat::rgb8 : PixelFormat::rgba8;
        const UpscaleOptions options{2 + round % 7, round % 5 == 0};
        const RunImage expected = enlarged(pixels, format, options);
        for (const auto& device : all_devices()) CHECK(enlarged(pixels, format, options, *device) == expected);
    }
}

TEST_CASE("ids are never blended, and every source pixel keeps some of its own") {
    Dice dice(13);
    for (int round = 0; round < 42; ++round) {
        const RunImage ids = random_labels(dice, 37, 70);
        const int scale = 2 + round % 7;
        const RunImage large = enlarged(ids, PixelFormat::rgb8, {scale, true});
        int lost = 0;
        int invented = 0;
        for (int i = 0; i < 37 * 70; ++i) {
            const int x = i % 37;
            const int y = i / 37;
            int kept = 0;
            for (int j = 0; j < scale * scale; ++j) {
                const std::uint32_t id = large.at(x * scale + j % scale, y * scale + j / scale);
                const auto is_at = [&](int dx, int dy) {
                    return id == ids.at(std::clamp(x + dx, 0, 36), std::clamp(y + dy, 0, 69));
                };
                kept += is_at(0, 0) ? 1 : 0;
                invented += is_at(0, 0) || is_at(-1, 0) || is_at(1, 0) || is_at(0, -1) || is_at(0, 1) ? 0 : 1;
            }
            lost += kept == 0 ? 1 : 0;
        }
        CHECK(lost == 0);
        CHECK(invented == 0);
    }
}

TEST_CASE("the rules favour no direction, and bands leave no seam") {
    Dice dice(14);
    for (int round = 0; round < 12; ++round) {
        const RunImage ids = random_labels(dice, 150, 45).transformed([](std::uint32_t label) { return label % 2; });
        const UpscaleOptions options{round % 2 == 0 ? 2 : 4, true};
        const RunImage large = enlarged(ids, PixelFormat::rgb8, options);
        CHECK(transposed(enlarged(transposed(ids), PixelFormat::rgb8, options)) == large);
        CHECK(mirrored(enlarged(mirrored(ids), PixelFormat::rgb8, options)) == large);
    }
}

TEST_CASE("a rectangle stays a rectangle, and a shallow staircase becomes a slope") {
    const auto rectangle = [](int scale) {
        return labels_from(12 * scale, 9 * scale, [=](int x, int y) {
            return x / scale >= 3 && x / scale < 9 && y / scale >= 2 && y / scale < 6 ? 0xFFFFFF : 0;
        });
    };
    CHECK(enlarged(rectangle(1), PixelFormat::rgb8, {5}) == rectangle(5));

    const RunImage slope =
        enlarged(labels_from(40, 14, [](int x, int y) { return y > x / 4 + 1; }), PixelFormat::rgb8, {8, true});
    for (int x = 40; x < 280; ++x) {
        const int edge = (x + 48) / 4;
        CHECK((slope.at(x, edge - 2) == 0 && slope.at(x, edge + 1) == 1));
    }
}

TEST_CASE("the colour under transparent pixels does not bleed") {
    const RunImage disc = labels_from(20, 20, [](int x, int y) {
        return (x - 10) * (x - 10) + (y - 10) * (y - 10) < 40 ? 0xFF2040F0U : 0x0000FF00U;
    });
    int partly_transparent = 0;
    const RunImage large = enlarged(disc, PixelFormat::rgba8, {4});
    for (const Run& run : large.runs()) {
        const std::uint32_t alpha = run.value >> 24U;
        if (alpha > 0) CHECK((run.value & 0xFFFFFFU) == 0x2040F0U);
        partly_transparent += alpha > 0 && alpha < 255 ? 1 : 0;
    }
    CHECK(partly_transparent > 20);
}
