#include "mapbake/core/pieces.hpp"

#include <bit>

namespace mapbake {

DisjointSets connect_runs(const RunImage& labels, bool wrap) {
    const auto runs = labels.runs();
    DisjointSets sets(runs.size());
    const auto join = [&](std::size_t a, std::size_t b) {
        if (runs[a].value == runs[b].value) sets.join(static_cast<int>(a), static_cast<int>(b));
    };
    for (int y = 0; y < labels.height(); ++y) {
        if (wrap) join(&labels.row(y).front() - runs.data(), &labels.row(y).back() - runs.data());
        if (y > 0) for_each_overlap_by_index(labels, y, [&](int, int, auto above, auto below) { join(above, below); });
    }
    return sets;
}

// The bits of a float are nearly its logarithm, and are the same on every platform.
void Build::add_run(int length) {
    *this += {length, 2 * length + 2, 1, std::bit_cast<std::int32_t>(static_cast<float>(length))};
}

double Build::stroke_width() const {
    return std::min<double>(width(), std::bit_cast<float>(static_cast<std::int32_t>(log_lengths / runs)));
}

Build Build::doubled() const {
    const std::int64_t octave = std::bit_cast<std::int32_t>(2.F) - std::bit_cast<std::int32_t>(1.F);
    return {4 * pixels, 2 * perimeter, 2 * runs, 2 * (log_lengths + runs * octave)};
}

Build& Build::operator+=(const Build& other) {
    pixels += other.pixels;
    perimeter += other.perimeter;
    runs += other.runs;
    log_lengths += other.log_lengths;
    return *this;
}

Pieces find_pieces(const RunImage& labels) {
    DisjointSets sets = connect_runs(labels, false);
    const auto runs = labels.runs();
    Pieces pieces;
    pieces.of_run.reserve(runs.size());
    labels.for_each_run([&](int /*y*/, int start, const Run& run) {
        const std::size_t first = sets.find(static_cast<int>(pieces.of_run.size()));
        const bool is_new = first == pieces.of_run.size();
        pieces.of_run.push_back(is_new ? static_cast<std::uint32_t>(pieces.list.size()) : pieces.of_run[first]);
        if (is_new) pieces.list.push_back({.value = run.value});
        pieces.list[pieces.of_run.back()].build.add_run(run.end - start);
    });
    for (int y = 1; y < labels.height(); ++y) {
        for_each_overlap_by_index(labels, y, [&](int start, int end, std::size_t above, std::size_t below) {
            const int shared = runs[above].value == runs[below].value ? end - start : 0;
            pieces.list[pieces.of_run[below]].build.perimeter -= 2 * shared;
        });
    }
    return pieces;
}

RunImage paint_pieces(const RunImage& labels, const Pieces& pieces, const std::vector<std::uint32_t>& values) {
    const std::uint32_t* piece = pieces.of_run.data();
    return labels.transformed([&](std::uint32_t /*value*/) { return values[*piece++]; });
}

}  // namespace mapbake
