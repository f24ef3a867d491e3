#include "mapbake/raster/ground.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"

namespace mapbake {
namespace {

Image halved(const Image& image) {
    const auto [width, height, format] = image.shape();
    Image half({ceil_div(width, 2), ceil_div(height, 2), format});
    parallel_for(half.shape().height, [&, full = image.shape()](int y, int /*worker*/) {
        const int channels = full.pixel_bytes();
        const std::uint8_t* upper = image.pixel(0, 2 * y);
        const std::uint8_t* lower = image.pixel(0, std::min(2 * y + 1, full.height - 1));
        std::uint8_t* out = half.pixel(0, y);
        for (int x = 0; x < full.width; x += 2) {
            const int next = x + 1 < full.width ? channels : 0;
            for (int at = x * channels; at < (x + 1) * channels; ++at)
                *out++ =
                    static_cast<std::uint8_t>((upper[at] + upper[at + next] + lower[at] + lower[at + next] + 2) / 4);
        }
    });
    return half;
}

/// Means over squares of `step` pixels, in 16 bits.
std::vector<std::uint16_t> read_heights(RowSource& source, int step, int width, int height) {
    const ImageShape shape = source.shape();
    std::vector<std::uint16_t> heights(static_cast<std::size_t>(width) * height);
    std::vector<std::int64_t> sums(width);
    for (int y = 0; y < height; ++y) {
        std::ranges::fill(sums, 0);
        const RowRange rows{y * step, std::min((y + 1) * step, shape.height)};
        source.visit(rows, [&](int /*y*/, const std::uint8_t* row) {
            const int last = shape.pixel_bytes() - 1;
            for (int x = 0; x < width; ++x) {
                for (int i = 0; i < step; ++i, row += last + 1) sums[x] += row[0] * 256 + row[last];
            }
        });
        source.release_above(rows.end);
        const double share = 1.0 / (step * rows.count());
        for (int x = 0; x < width; ++x)
            heights[static_cast<std::size_t>(y) * width + x] =
                static_cast<std::uint16_t>(nearest_whole(static_cast<double>(sums[x]) * share));
    }
    return heights;
}

}  // namespace

GroundLayer::GroundLayer(Image image, double opacity, double repeat_width, bool lies_on_water)
    : strength(opacity), repeat(repeat_width), is_on_water(lies_on_water) {
    levels.push_back(std::move(image));
    while (levels.back().shape().pixels() > 1) levels.push_back(halved(levels.back()));
}

Image hill_shading(RowSource& heights, int width) {
    const int step = std::max(heights.shape().width / width, 1);
    const ImageShape shape{heights.shape().width / step, ceil_div(heights.shape().height, step), PixelFormat::gray8};
    const std::vector<std::uint16_t> levels = read_heights(heights, step, shape.width, shape.height);
    // Ground that rises to the south-east faces the light. Six heights, since eight bits make terraces.
    const auto for_each_slope = [&](int y, const auto& visit) {
        const auto row = [&](int at) {
            return &levels[static_cast<std::size_t>(std::clamp(at, 0, shape.height - 1)) * shape.width];
        };
        const std::uint16_t* above = row(y - 1);
        const std::uint16_t* here = row(y);
        const std::uint16_t* below = row(y + 1);
        for (int x = 0; x < shape.width; ++x) {
            const int west = std::max(x - 1, 0);
            const int east = std::min(x + 1, shape.width - 1);
            visit(x, below[east] + below[x] + here[east] - above[west] - above[x] - here[west]);
        }
    };
    double sum = 0;
    double sloping = 0;
    for (int y = 0; y < shape.height; y += shape.height / 256 + 1) {
        for_each_slope(y, [&](int /*x*/, int slope) {
            sum += std::abs(slope);
            sloping += slope != 0 ? 1 : 0;
        });
    }
    const auto steep = static_cast<float>(sloping > 0 ? 4 * sum / sloping : 1);
    Image shading(shape);
    parallel_for(shape.height, [&](int y, int /*worker*/) {
        std::uint8_t* out = shading.pixel(0, y);
        for_each_slope(y, [&](int x, int slope) {
            const auto rise = static_cast<float>(slope);
            out[x] = static_cast<std::uint8_t>(128.5F + 127 * rise / (std::abs(rise) + steep));
        });
    });
    return shading;
}

GroundPainter::GroundPainter(const Ground& ground, double scale, int left, int width) {
    for (const GroundLayer& layer : ground.layers) {
        const ImageShape full = layer.levels.front().shape();
        const bool repeats = layer.repeat > 0;
        const double across = scale * (repeats ? layer.repeat : ground.map_width);
        const double down = repeats ? across * full.height / full.width : scale * ground.map_height;
        const auto fits = [&](const Image& level) { return level.shape().width <= std::max(1.5 * across, 1.0); };
        Sampler& sampler = samplers_.emplace_back(Sampler{&layer, &*std::ranges::find_if(layer.levels, fits)});
        const ImageShape shape = sampler.image->shape();
        sampler.rows_in_pixel = shape.height / down;
        for (int x = left; x < left + width; ++x)
            sampler.columns.push_back(tap_at((x + 0.5) * shape.width / across, shape.width, repeats || ground.wrap));
    }
}

GroundPainter::Tap GroundPainter::tap_at(double position, int count, bool repeats) {
    const double before = std::floor(position - 0.5);
    const auto index = [&](double at) {
        return static_cast<int>(repeats ? at - std::floor(at / count) * count : std::clamp(at, 0.0, count - 1.0));
    };
    return {index(before), index(before + 1), static_cast<int>((position - 0.5 - before) * 256)};
}

void GroundPainter::paint(int y, const std::uint8_t* water, OverlayRow row) const {
    for (const auto& [layer, image, rows_in_pixel, columns] : samplers_) {
        const Tap down = tap_at((y + 0.5) * rows_in_pixel, image->shape().height, layer->repeat > 0);
        const std::uint8_t* upper = image->pixel(0, down.before);
        const std::uint8_t* lower = image->pixel(0, down.after);
        const int channels = image->shape().pixel_bytes();
        const auto strength = static_cast<int>(std::lround(layer->strength * 256));
        const int flip = layer->is_on_water ? 0 : 255;
        for (int x = 0; std::cmp_less(x, columns.size()); ++x) {
            const int share = (water[x] ^ flip) * strength >> 8;
            if (share == 0) continue;
            const auto sample = [&, tap = columns[x]](int channel) {
                const auto between_rows = [&](int at) {
                    return upper[at] * 256 + (lower[at] - upper[at]) * down.weight;
                };
                const int before = between_rows(tap.before * channels + channel);
                const int after = between_rows(tap.after * channels + channel);
                return static_cast<std::uint8_t>((before * 256 + (after - before) * tap.weight + 32768) >> 16);
            };
            const Lighting found =
                channels == 1 ? lighting_of(sample(0)) : Lighting{{sample(0), sample(1), sample(2)}, sample(3)};
            row.add(x, found.color, blend(0, found.opacity, share));
        }
    }
}

}  // namespace mapbake
