#include "sketch.hpp"

#include <cmath>
#include <numeric>

#include "capitals.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/model/geometry.hpp"

namespace mapbake::generator {
namespace {

/// The body that fills each cell, or 0. So cells that touch are joined on the map too.
Grid<std::uint32_t> find_whole_cells(const RunImage& labels, int cell) {
    Grid<std::uint32_t> cells(ceil_div(labels.width(), cell), ceil_div(labels.height(), cell));
    labels.for_each_run([&](int y, int start, const Run& run) {
        const bool is_first_row = y % cell == 0;
        if (run.value != 0 && !is_first_row) return;
        const int first = run.value != 0 ? ceil_div(start, cell) : start / cell;
        const int end = run.value != 0 && run.end < labels.width() ? run.end / cell : ceil_div(run.end, cell);
        if (first < end) std::fill_n(&cells.at(first, y / cell), end - first, run.value);
    });
    return cells;
}

/// From each cell to the nearest that no body fills, in fifths of a cell.
Grid<std::uint16_t> measure_shore_distances(const Grid<std::uint32_t>& cells) {
    Grid<std::uint16_t> distances(cells.width(), cells.height(), 60000);
    const auto update = [&](int x, int y, int step) {
        const auto near = [&](int dx, int dy) { return distances.nearest(x + dx, y + dy); };
        distances.at(x, y) = static_cast<std::uint16_t>(
            cells.at(x, y) == 0 ? 0
                                : std::min<int>({near(0, 0), near(step, 0) + 5, near(0, step) + 5, near(-1, step) + 7,
                                                 near(1, step) + 7}));
    };
    cells.for_each([&](int x, int y, auto /*body*/) { update(x, y, -1); });
    cells.for_each([&](int x, int y, auto /*body*/) { update(cells.width() - 1 - x, cells.height() - 1 - y, 1); });
    return distances;
}

class Sketcher {
public:
    Sketcher(const Bodies& bodies, int count) : bodies_(bodies), count_(count) {
        // The sketch grows on one thread, and the borders on all.
        const double cells_across = count < 10'000 ? 16 : 9;
        const auto pixels = static_cast<double>(std::reduce(bodies.pixels.begin(), bodies.pixels.end()));
        sketch_.cell = std::clamp(static_cast<int>(std::sqrt(pixels / count) / cells_across + 0.8), 1, 12);
        // Cells that are too coarse for the coasts miss much of the land.
        for (;; sketch_.cell /= 2) {
            cells_ = find_whole_cells(bodies.labels, sketch_.cell);
            filled_ = 0;
            cells_.for_each([&](int /*x*/, int /*y*/, std::uint32_t body) { filled_ += body != 0 ? 1 : 0; });
            if (sketch_.cell == 1 || static_cast<double>(filled_) * sketch_.cell * sketch_.cell > 0.6 * pixels) break;
        }
    }

    Sketch sketch(const Ground& ground, Random& random) {
        Terrain terrain(cells_.width(), cells_.height());
        weights_ = Grid<float>(cells_.width(), cells_.height());
        const Grid<std::uint16_t> distances = measure_shore_distances(cells_);
        std::vector<Ground> grounds(thread_count(), ground);
        for_each_in_batches(cells_.height(), [&](int y, int worker) {
            const int cell = sketch_.cell;
            const int row = std::min(y * cell + cell / 2, bodies_.labels.height() - 1);
            for (int x = 0; x < cells_.width(); ++x) {
                if (cells_.at(x, y) == 0) continue;
                const int column = std::min(x * cell + cell / 2, bodies_.labels.width() - 1);
                terrain.row(y)[x] = grounds[worker].plot_at(column, row);
                weights_.at(x, y) =
                    static_cast<float>(grounds[worker].density_at(column, row, distances.at(x, y) * cell / 5.0));
            }
        });
        place_capitals(random);
        grow_provinces(terrain, capitals_);
        // Rounder provinces are not worth seconds.
        for (int round = 0; round < (filled_ < 4'000'000 ? 2 : 1); ++round) {
            centre_capitals(terrain);
            for (Plot& plot : terrain.plots()) plot.give(Plot::unreached);
            grow_provinces(terrain, capitals_);
        }
        find_cores(terrain);
        return std::move(sketch_);
    }

private:
    void place_capitals(Random& random) {
        const std::size_t count = bodies_.pixels.size() - 1;
        std::vector<double> weights(count);
        std::vector<int> sizes(count);
        cells_.for_each([&](int x, int y, std::uint32_t body) {
            if (body == 0) return;
            weights[body - 1] += weights_.at(x, y);
            ++sizes[body - 1];
        });
        std::vector<int> most(count);
        for (std::size_t i = 0; i < count; ++i) {
            weights[i] *= static_cast<double>(bodies_.pixels[i + 1]) / std::max(sizes[i], 1);
            most[i] = sketch_.cell == 1 ? sizes[i] / 16 : sizes[i];
        }
        const std::vector<int> shares = apportion(weights, most, count_);
        std::vector<std::vector<Site>> sites(count);
        std::vector<int> seen(count);
        cells_.for_each([&](int x, int y, std::uint32_t body) {
            constexpr int sites_per_capital = 24;
            if (body-- == 0 || shares[body] == 1) return;
            // One at random of every few.
            const int stride = std::max(sizes[body] / shares[body] / sites_per_capital, 1);
            const int place = seen[body]++;
            if (place % stride == static_cast<int>(scramble(place / stride) % stride))
                sites[body].push_back(
                    {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), weights_.at(x, y)});
        });
        for (std::size_t i = 0; i < count; ++i) {
            if (shares[i] > 1) spread_capitals(sites[i], shares[i], 1, random, capitals_);
        }
        sketch_.provinces = static_cast<std::uint32_t>(capitals_.size());
        sketch_.whole_bodies = {0};
        for (const int share : shares) sketch_.whole_bodies.push_back(share == 1 ? ++sketch_.provinces : 0);
    }

    template <class Visit>
    void for_each_claimed(Terrain& terrain, const Visit& visit) const {
        for (int y = 0; y < terrain.height(); ++y) {
            const Plot* const row = terrain.row(y);
            for (int x = 0; x < terrain.width(); ++x) {
                if (row[x].id < Plot::first_time) visit(x, y, row[x]);
            }
        }
    }

    /// Moves each capital near to the middle of its province, but off the ridges, which it would straddle.
    void centre_capitals(Terrain& terrain) {
        struct Tally {
            Vec sum;
            double weight = 0;
            double cells = 0;
            double least = HUGE_VAL;
        };
        std::vector<Tally> tallies(capitals_.size());
        for_each_claimed(terrain, [&](int x, int y, Plot plot) {
            Tally& tally = tallies[plot.id - 1];
            tally.sum = tally.sum + to_vec({x, y}) * weights_.at(x, y);
            tally.weight += weights_.at(x, y);
            tally.cells += 1;
        });
        for (Tally& tally : tallies) tally.sum = tally.sum * (1 / tally.weight);
        for_each_claimed(terrain, [&](int x, int y, Plot plot) {
            Tally& tally = tallies[plot.id - 1];
            const Vec step = to_vec({x, y}) - tally.sum;
            const double score = dot(step, step) + 0.012 * tally.cells * plot.cost;
            if (score >= tally.least) return;
            tally.least = score;
            capitals_[plot.id - 1] = {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), plot.id};
        });
    }

    void find_cores(Terrain& terrain) {
        sketch_.cores = Grid<std::uint32_t>(terrain.width(), terrain.height());
        for_each_claimed(terrain, [&](int x, int y, Plot plot) {
            const auto is_other = [&](int dx, int dy) {
                const Plot other = terrain.row(y + dy)[std::clamp(x + dx, 0, terrain.width() - 1)];
                return other.id != plot.id && other.id < Plot::first_time;
            };
            if (sketch_.cell == 1 || !(is_other(-1, 0) || is_other(1, 0) || is_other(0, -1) || is_other(0, 1)))
                sketch_.cores.at(x, y) = plot.id;
        });
        for (const Step capital : capitals_) sketch_.cores.at(capital.x, capital.y) = capital.id;
    }

    const Bodies& bodies_;
    int count_;
    Sketch sketch_;
    Grid<std::uint32_t> cells_;
    std::int64_t filled_ = 0;
    Grid<float> weights_;
    /// By id, from 1.
    std::vector<Step> capitals_;
};

}  // namespace

Sketch sketch_provinces(const Bodies& bodies, int count, const Ground& ground, Random& random) {
    return Sketcher(bodies, count).sketch(ground, random);
}

}  // namespace mapbake::generator
