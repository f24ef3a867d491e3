#include "terrain.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "mapbake/core/parallel.hpp"
#include "noise.hpp"

namespace mapbake::generator {
namespace {

constexpr double land_share = 0.39;

class Relief {
public:
    explicit Relief(const Recipe& recipe)
        : recipe_(recipe),
          plates_(recipe.seed * 16 + 1, 5, 3, 0.68),
          drift_x_(recipe.seed * 16 + 2, 7, 2, 0.5),
          drift_y_(recipe.seed * 16 + 3, 7, 2, 0.5),
          ruggedness_(recipe.seed * 16 + 4, 6, 1, 0),
          coast_(recipe.seed * 16 + 5, 35, std::max(static_cast<int>(std::bit_width(recipe.width / 100U)) + 1, 1),
                 0.6) {}

    /// Leaves the detail out where it cannot bring the height across `level`.
    double height(int x, int y, double level) {
        const double u = static_cast<double>(x) / recipe_.width;
        const double v = static_cast<double>(y) / recipe_.width;
        const double latitude = std::abs(2.0 * y / recipe_.height - 1);
        const double polar = latitude * latitude * latitude;
        const double base =
            plates_.at(u + 0.035 * drift_x_.at(u, v), v + 0.035 * drift_y_.at(u, v)) - 0.9 * polar * polar;
        const double detail = std::clamp(0.27 + 0.3 * ruggedness_.at(u, v), 0.13, 0.46);
        return std::abs(base - level) > 1.3 * detail ? base : base + detail * coast_.at(u, v);
    }

    double sea_level() {
        constexpr int samples = 96;
        std::vector<double> heights;
        heights.reserve(std::size_t{samples} * samples);
        for (int i = 0; i < samples * samples; ++i)
            heights.push_back(height(i % samples * recipe_.width / samples, i / samples * recipe_.height / samples, 9));
        std::ranges::sort(heights);
        return heights[static_cast<std::size_t>((1 - land_share) * samples * samples)];
    }

private:
    Recipe recipe_;
    Noise plates_;
    Noise drift_x_;
    Noise drift_y_;
    Noise ruggedness_;
    Noise coast_;
};

}  // namespace

Terrain::Terrain(const Recipe& recipe) : Terrain(recipe.width, recipe.height) {
    wraps_ = true;
    const double sea_level = Relief(recipe).sea_level();
    const int province_rows = static_cast<int>(std::sqrt(recipe.provinces / land_share * width_ / height_));
    parallel_for(height_, [&](int y, int /*worker*/) {
        Relief relief(recipe);
        Noise obstacles(recipe.seed * 16 + 6, std::max(2 * province_rows, 2), 3, 0.9);
        Plot* const plots = row(y);
        for (int x = 0; x < width_; ++x) {
            if (relief.height(x, y, sea_level) <= sea_level) continue;
            plots[x] = Plot::of_land(
                0.45 + 0.6 * obstacles.at(static_cast<double>(x) / width_, static_cast<double>(y) / width_));
        }
    });
}

}  // namespace mapbake::generator
