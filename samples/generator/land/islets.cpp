#include "islets.hpp"

#include <numeric>

namespace mapbake::generator {
namespace {

/// A pixel of land from each cell that has some.
class Shores {
public:
    Shores(const RunImage& land, int cell)
        : cell_(cell), points_(ceil_div(land.width(), cell), ceil_div(land.height(), cell)) {
        land.for_each_run([&](int y, int start, const Run& run) {
            if (run.value == 0) return;
            for (int x = start; x < run.end && y % 2 == 0; x += cell) add({x, y});
            add({run.end - 1, y});
        });
    }

    void add(Point point) { points_.at(point.x / cell_, point.y / cell_) = point; }

    [[nodiscard]] std::optional<Point> nearest(Point from, double reach) const {
        std::optional<Point> best;
        for (int ring = 0; (ring - 1) * cell_ < reach; ++ring) {
            for (int dy = -ring; dy <= ring; ++dy) {
                for (int dx = -ring; dx <= ring; dx += std::abs(dy) == ring ? 1 : 2 * ring) {
                    const auto& point = points_.nearest(from.x / cell_ + dx, from.y / cell_ + dy);
                    if (!point || length(to_vec(*point - from)) >= reach) continue;
                    reach = length(to_vec(*point - from));
                    best = point;
                }
            }
        }
        return best;
    }

private:
    int cell_;
    Grid<std::optional<Point>> points_;
};

}  // namespace

int find_hosts(std::vector<Islet>& islets, const Bodies& mainland, double width, int most_alone) {
    if (islets.empty()) return 0;
    std::vector<std::size_t> order(islets.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return islets[i].pixels; });
    const double farthest =
        most_alone > 0 ? 2.0 * std::max(mainland.labels.width(), mainland.labels.height()) : 4 * width;
    for (double reach = 0.7 * width + 2;; reach *= 1.4) {
        Shores shores(mainland.labels, std::max(static_cast<int>(reach / 6), 4));
        int alone = 0;
        for (const std::size_t i : order) {
            Islet& islet = islets[i];
            // A rock makes a poor province, however far out it lies.
            const bool is_rock = static_cast<double>(islet.pixels) < width * width / 40;
            islet.host = shores.nearest(islet.place, is_rock ? 3 * reach : reach);
            if (islet.host) continue;
            shores.add(islet.place);
            ++alone;
        }
        if (alone <= most_alone || reach > farthest) return alone;
    }
}

}  // namespace mapbake::generator
