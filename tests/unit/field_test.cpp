#include "mapbake/raster/field.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "mapbake/compute/host_device.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

int value_at(const Image& field, int x, int y) {
    const std::uint8_t* pixel = field.pixel(x, y);
    return field.shape().format == PixelFormat::gray8 ? pixel[0] : pixel[0] * 256 + pixel[1];
}

/// The definition, by looking at every run of every row.
int brute_force(const RunImage& labels, int x, int y, const FieldOptions& options) {
    const std::uint32_t own = labels.at(x, y);
    std::int64_t best = std::int64_t{options.radius} * options.radius;
    for (int row = std::max(y - options.radius, 0); row < labels.height() && row <= y + options.radius; ++row) {
        const std::int64_t dy = row - y;
        if (dy * dy >= best) continue;
        int start = 0;
        for (const Run& run : labels.row(row)) {
            for (int turn = options.wrap ? -1 : 0; run.value != own && turn <= (options.wrap ? 1 : 0); ++turn) {
                const int from = x + turn * labels.width();
                const std::int64_t dx = from - std::clamp(from, start, run.end - 1);
                best = std::min(best, dx * dx + dy * dy);
            }
            start = run.end;
        }
    }
    return static_cast<int>(
        std::floor(options.top_value() * std::sqrt(static_cast<long double>(best)) / options.radius + 0.5L));
}

Image brute_force(const RunImage& labels, const FieldOptions& options) {
    return to_image(picture_by_rows({labels.width(), labels.height(), options.format}, [&](int y, std::uint8_t* row) {
        for (int x = 0; x < labels.width(); ++x) {
            const int value = brute_force(labels, x, y, options);
            if (options.format == PixelFormat::gray16) *row++ = static_cast<std::uint8_t>(value >> 8);
            *row++ = static_cast<std::uint8_t>(value);
        }
    }));
}

FieldOptions random_options(Dice& dice) {
    constexpr std::array radii{1, 2, 10, 32, 61, 124, 125, 300, 65535};
    return {.radius = radii.at(dice.roll(0, radii.size() - 1)),
            .wrap = dice.roll(0, 1) == 1,
            .format = dice.roll(0, 1) == 0 ? PixelFormat::gray8 : PixelFormat::gray16};
}

/// A device that takes no buffer of any useful size.
class TinyDevice final : public Device {
public:
    [[nodiscard]] const DeviceTraits& traits() const override { return traits_; }
    std::unique_ptr<Queue> make_queue() override { throw SystemError({}, "the buffer is too large"); }

private:
    DeviceTraits traits_{.buffer_limit = 100};
};

}  // namespace

TEST_CASE("the exact field equals a brute-force search on every device") {
    Dice dice(9);
    for (int round = 0; round < 70; ++round) {
        const int width = round < 6 ? 1 + round % 2 : dice.roll(1, round % 2 == 0 ? 300 : 40);
        const RunImage labels = random_labels(dice, width, round < 2 ? 1 : dice.roll(1, round % 2 == 0 ? 40 : 300));
        const FieldOptions options = random_options(dice);
        const Image expected = brute_force(labels, options);
        for (const auto& device : all_devices()) {
            INFO("round ", round, " on ", device->traits().name);
            CHECK(to_image(distance_field(labels, options, *device)).bytes() == expected.bytes());
        }
    }
}

TEST_CASE("a thin diagonal province, a lone pixel and a map of one colour") {
    for (const RunImage& labels : {labels_from(150, 140, [](int x, int y) { return x == y ? 0x10000 : 0; }),
                                   labels_from(290, 280, [](int x, int y) { return x == 3 && y == 270; }),
                                   labels_from(70, 70, [](int, int) { return 5; })}) {
        for (const FieldOptions& options :
             {FieldOptions{}, FieldOptions{.radius = 124, .wrap = true}, FieldOptions{.radius = 400, .wrap = true}}) {
            CHECK(to_image(distance_field(labels, options, host_device())).bytes() ==
                  brute_force(labels, options).bytes());
        }
    }
}

TEST_CASE("each squared distance near a border is rounded exactly, whatever the radius") {
    const RunImage labels = labels_from(126, 126, [](int x, int y) { return x + y == 0; });
    for (int radius = 1; radius <= 65535; radius += radius < 130 ? 1 : radius / 3) {
        const Image expected = brute_force(labels, {.radius = radius});
        for (const auto& device : all_devices()) {
            INFO("radius ", radius, " on ", device->traits().name);
            CHECK(to_image(distance_field(labels, {.radius = radius}, *device)).bytes() == expected.bytes());
        }
    }
}

TEST_CASE("jump flooding is exact on 99.9% of pixels, never a pixel off, and the same on every device") {
    Dice dice(10);
    for (int round = 0; round < 24; ++round) {
        const int width = dice.roll(1, 200);
        const RunImage labels = random_labels(dice, width, dice.roll(100, 400));
        FieldOptions options = random_options(dice);
        options.format = PixelFormat::gray16;
        const Image exact = to_image(distance_field(labels, options, host_device()));
        options.method = FieldMethod::jump_flood;
        const Image flooded = to_image(distance_field(labels, options, host_device()));
        int wrong = 0;
        int worst = 0;
        for (int i = 0; i < exact.shape().pixels(); ++i) {
            const int error = std::abs(value_at(flooded, i % width, i / width) - value_at(exact, i % width, i / width));
            wrong += error > 0 ? 1 : 0;
            worst = std::max(worst, error);
        }
        INFO("round ", round);
        CHECK(wrong <= exact.shape().pixels() / 1000);
        CHECK(worst <= 65535 / options.radius);
        for (const auto& device : all_devices()) {
            if (round % 3 == 0) CHECK(to_image(distance_field(labels, options, *device)).bytes() == flooded.bytes());
        }
    }
}

TEST_CASE("a flood that is too large for its device still runs") {
    Dice dice(11);
    const RunImage labels = random_labels(dice, 50, 50);
    const FieldOptions options{.method = FieldMethod::jump_flood};
    TinyDevice tiny;
    CHECK(to_image(distance_field(labels, options, tiny)).bytes() ==
          to_image(distance_field(labels, options, host_device())).bytes());
}
