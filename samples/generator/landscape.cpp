#include "landscape.hpp"

#include <bit>
#include <cmath>

#include "bitmap.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/vector/rivers.hpp"
#include "noise.hpp"

namespace mapbake::generator {
namespace {

/// Heights are 16ths of the heightmap's steps above the sea's level.
constexpr int sea_gray = 95;
constexpr int highest = 16 * (255 - sea_gray);
constexpr int roughness = 110;
/// A river starts where this many pixels drain through one.
constexpr unsigned least_basin = 420;

class Landscape {
public:
    Landscape(const Geography& geography, const Recipe& recipe)
        : width_(recipe.width),
          height_(recipe.height),
          is_land_(static_cast<std::size_t>(width_) * height_),
          heights_(is_land_.size()) {
        geography.ids.for_each_run([&](int y, int start, const Run& run) {
            std::fill_n(&is_land_[y * width_ + start], run.end - start,
                        is_water(geography.places[run.value].kind) ? 0 : 1);
        });
        // With no heights yet, the flood goes by the distance from the water.
        std::vector<std::uint16_t> inland(is_land_.size());
        flood([&](int wetted, int from) { inland[wetted] = static_cast<std::uint16_t>(inland[from] + 1); });
        raise(blurred({inland.begin(), inland.end()}), recipe.seed);
    }

    void write_heights(OutputFile& file) const {
        std::vector<Rgb> greys;
        for (std::uint32_t level = 0; level < 256; ++level) greys.push_back(Rgb::hex(level * 0x010101));
        write(file, greys,
              [&](int pixel) { return is_land_[pixel] != 0 ? sea_gray + heights_[pixel] / 16 : sea_gray - 1; });
    }

    void write_rivers(OutputFile& file) const {
        std::vector<std::pair<int, int>> steps;
        flood([&](int wetted, int from) { steps.emplace_back(wetted, from); });
        std::vector<unsigned> basins(is_land_.size(), 1);
        std::ranges::reverse(steps);
        for (const auto& [upper, lower] : steps) basins[lower] += is_land_[lower] * basins[upper];
        std::vector<Rgb> palette(256, {255, 255, 255});
        std::ranges::transform(river_colors, palette.begin(), Rgb::hex);
        palette[254] = {255, 0, 128};
        write(file, palette, [&](int pixel) {
            if (basins[pixel] < least_basin) return is_land_[pixel] != 0 ? no_river : 254;
            return std::min(narrowest_river + 2 * (std::bit_width(basins[pixel] / least_basin) - 1), 11U);
        });
    }

private:
    template <class Value>
    void write(OutputFile& file, std::span<const Rgb> palette, const Value& value_of) const {
        write_bitmap(file, width_, height_, palette, [&](int y, std::vector<std::uint8_t>& row) {
            for (int x = 0; x < width_; ++x) row.push_back(static_cast<std::uint8_t>(value_of(y * width_ + x)));
        });
    }

    /// Lets the water rise, and shows `reach` each pixel of land and the neighbour from which it gets wet.
    template <class Reach>
    void flood(const Reach& reach) const {
        std::vector<std::vector<int>> levels(highest + roughness);
        std::vector<std::uint8_t> is_dry = is_land_;
        const auto spread = [&](int pixel, int level) {
            const int x = pixel % width_;
            for (const int next :
                 {x > 0 ? pixel - 1 : -1, x + 1 < width_ ? pixel + 1 : -1, pixel - width_, pixel + width_}) {
                if (next < 0 || next >= std::ssize(is_dry) || std::exchange(is_dry[next], 0) == 0) continue;
                reach(next, pixel);
                // Chance makes rivers wander on an even slope.
                const int rough =
                    heights_[next] == 0 ? 0 : heights_[next] + static_cast<int>(scramble(next) % roughness);
                levels[rough].push_back(next);
                level = std::min(level, rough);
            }
            return level;
        };
        for (int pixel = 0; pixel < std::ssize(is_dry); ++pixel) {
            if (is_land_[pixel] == 0) spread(pixel, 0);
        }
        // It runs down into a hollow by the steepest way, so that rivers do not cross one in a straight line.
        std::vector<std::size_t> done(levels.size());
        for (int level = 0; level < std::ssize(levels);)
            level = done[level] < levels[level].size() ? spread(levels[level][done[level]++], level) : level + 1;
    }

    /// Distances along rows and columns have creases, which the hill shading would show.
    [[nodiscard]] std::vector<float> blurred(std::vector<float> values) const {
        for (int round = 0; round < 3; ++round) {
            for (const int step : {1, width_}) {
                for (std::size_t at = step; at < values.size(); ++at)
                    values[at] += (values[at - step] - values[at]) * 0.6F;
                for (std::size_t at = values.size() - step; at-- > 0;)
                    values[at] += (values[at + step] - values[at]) * 0.6F;
            }
        }
        return values;
    }

    void raise(const std::vector<float>& inland, int seed) {
        parallel_for(height_, [&](int y, int /*worker*/) {
            Noise ranges(seed * 16 + 11, std::max(width_ / 200, 1), 2, 0.5);
            Noise ridges(seed * 16 + 12, std::max(width_ / 30, 1), 3, 0.5);
            Noise hills(seed * 16 + 13, std::max(width_ / 18, 1), 3, 0.55);
            for (int x = 0, pixel = y * width_; x < width_; ++x, ++pixel) {
                if (is_land_[pixel] == 0) continue;
                const double u = static_cast<double>(x) / width_;
                const double v = static_cast<double>(y) / width_;
                const double range = std::max(1 - 2.6 * std::abs(ranges.at(u, v)), 0.0);
                const double relief =
                    range * range * (1.1 - std::abs(ridges.at(u, v))) * 0.55 + 0.06 + 0.035 * hills.at(u, v);
                const double rise = inland[pixel] / (inland[pixel] + 14.0);
                heights_[pixel] = static_cast<std::uint16_t>(
                    std::clamp(rise * relief + 0.4 * inland[pixel] / (inland[pixel] + 150.0), 0.0, 1.0) * highest);
            }
        });
    }

    int width_;
    int height_;
    std::vector<std::uint8_t> is_land_;
    std::vector<std::uint16_t> heights_;
};

}  // namespace

void write_landscape(OutputFolder& folder, const Geography& geography, const Recipe& recipe) {
    const Landscape landscape(geography, recipe);
    landscape.write_heights(folder.open("map/heightmap.bmp"));
    landscape.write_rivers(folder.open("map/rivers.bmp"));
}

}  // namespace mapbake::generator
