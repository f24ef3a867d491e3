#include "ridges.hpp"

#include <cmath>

#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"

namespace mapbake::generator {
namespace {

/// Of the land in a cell.
struct HeightSum {
    float heights = 0;
    float pixels = 0;

    [[nodiscard]] float mean() const { return pixels > 0 ? heights / pixels : 0; }
};

Grid<HeightSum> blurred_along(const Grid<HeightSum>& sums, int step_x, int step_y) {
    constexpr int reach = 4;
    Grid<HeightSum> result(sums.width(), sums.height());
    for_each_in_batches(sums.height(), [&](int y, int /*worker*/) {
        for (int x = 0; x < sums.width(); ++x) {
            for (int i = -reach; i <= reach; ++i) {
                const HeightSum other = sums.nearest(x + i * step_x, y + i * step_y);
                const auto weight = static_cast<float>(reach + 1 - std::abs(i));
                result.at(x, y).heights += weight * other.heights;
                result.at(x, y).pixels += weight * other.pixels;
            }
        }
    });
    return result;
}

}  // namespace

Ridges::Ridges(const Land& land, double width)
    : heights_(land.heights.value()), cell_(std::max(static_cast<int>(width / 7), 2)) {
    Grid<HeightSum> sums(ceil_div(land.mask.width(), cell_), ceil_div(land.mask.height(), cell_));
    for_each_in_batches(sums.height(), [&](int row, int /*worker*/) {
        for (int y = row * cell_; y < std::min((row + 1) * cell_, land.mask.height()); ++y) {
            int x = 0;
            for (const Run& run : land.mask.row(y)) {
                while (run.value != 0 && x < run.end) {
                    HeightSum& sum = sums.at(x / cell_, row);
                    const int end = std::min((x / cell_ + 1) * cell_, run.end);
                    sum.pixels += static_cast<float>(end - x);
                    int levels = 0;
                    for (; x < end; ++x) levels += level_at(heights_, x, y);
                    sum.heights += static_cast<float>(levels);
                }
                x = run.end;
            }
        }
    });
    const Grid<HeightSum> around = blurred_along(blurred_along(sums, 1, 0), 0, 1);
    surroundings_ = Grid<float>(sums.width(), sums.height());
    std::vector<float> differences;
    sums.for_each([&](int x, int y, HeightSum own) {
        surroundings_.at(x, y) = around.at(x, y).mean();
        if (own.pixels > 0) differences.push_back(std::abs(own.mean() - surroundings_.at(x, y)));
    });
    const auto usual = differences.begin() + std::ssize(differences) * 3 / 4;
    std::ranges::nth_element(differences, usual);
    // The steps between a plain's few greys are no ridges, nor is the grain of a plain beside real mountains.
    usual_ = std::max({1.0F, *usual, std::ranges::max(differences) / 16});
}

double Ridges::at(int x, int y) const {
    const double u = (x + 0.5) / cell_ + 0.5;
    const double v = (y + 0.5) / cell_ + 0.5;
    const auto right = static_cast<int>(u);
    const auto bottom = static_cast<int>(v);
    const auto between = [](double from, double to, double share) { return from + (to - from) * share; };
    const auto along = [&](int row) {
        return between(surroundings_.nearest(right - 1, row), surroundings_.nearest(right, row), u - right);
    };
    const double rise = level_at(heights_, x, y) - between(along(bottom - 1), along(bottom), v - bottom);
    return rise / (usual_ + std::abs(rise));
}

}  // namespace mapbake::generator
