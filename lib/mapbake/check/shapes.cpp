#include "mapbake/check/shapes.hpp"

#include <climits>

#include "mapbake/core/pieces.hpp"

namespace mapbake {
namespace {

struct Extent {
    int first = INT_MAX;
    int end = 0;

    void add(int from, int to) {
        first = std::min(first, from);
        end = std::max(end, to);
    }
};

void add_run(Patch& patch, int y, int start, const Run& run) {
    if (patch.pixels == 0) patch = {.value = run.value, .x = start, .y = y};
    patch.pixels += run.end - start;
}

}  // namespace

std::vector<Shape> measure_shapes(const RunImage& labels, std::uint32_t highest, bool wrap) {
    DisjointSets sets = connect_runs(labels, wrap);
    std::vector<Shape> shapes(highest + 1);
    // Columns are also measured with the left half of the map moved to its right.
    std::vector<Extent> columns(shapes.size());
    std::vector<Extent> moved_columns(shapes.size());
    std::vector<Patch> parts;
    std::vector<std::uint32_t> part_of(labels.runs().size());
    const int middle = labels.width() / 2;
    labels.for_each_run([&](int y, int start, const Run& run) {
        const std::size_t index = &run - labels.runs().data();
        const std::uint32_t first = sets.find(static_cast<int>(index));
        if (first == index) {
            part_of[index] = static_cast<std::uint32_t>(parts.size());
            parts.emplace_back();
        }
        add_run(parts[part_of[first]], y, start, run);
        Shape& shape = shapes[run.value];
        add_run(shape.whole, y, start, run);
        shape.height = y + 1 - shape.whole.y;
        columns[run.value].add(start, run.end);
        if (start < middle)
            moved_columns[run.value].add(start + labels.width(), std::min(run.end, middle) + labels.width());
        if (run.end > middle) moved_columns[run.value].add(std::max(start, middle), run.end);
    });
    for (const Patch& part : parts) {
        Shape& shape = shapes[part.value];
        if (shape.parts++ == 0 || part.pixels < shape.smallest_part.pixels) shape.smallest_part = part;
        shape.width = columns[part.value].end - columns[part.value].first;
        if (wrap) shape.width = std::min(shape.width, moved_columns[part.value].end - moved_columns[part.value].first);
    }
    return shapes;
}

std::vector<Corner> find_four_way_corners(const RunImage& labels, bool wrap, std::size_t most) {
    std::vector<Corner> corners;
    for (int y = 1; y < labels.height(); ++y) {
        std::uint32_t a = wrap ? labels.row(y - 1).back().value : 0;
        std::uint32_t c = wrap ? labels.row(y).back().value : 0;
        for_each_overlap(labels.row(y - 1), labels.row(y), [&](int x, int /*end*/, std::uint32_t b, std::uint32_t d) {
            const bool all_differ = a != b && c != d && a != c && b != d && a != d && b != c;
            if (all_differ && std::min({a, b, c, d}) != 0 && corners.size() < most)
                corners.push_back({{x, y}, {a, b, c, d}});
            a = b;
            c = d;
        });
    }
    return corners;
}

}  // namespace mapbake
