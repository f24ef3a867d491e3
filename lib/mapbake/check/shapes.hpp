#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "mapbake/check/finding.hpp"
#include "mapbake/world/province_image.hpp"

/// The geometry of a picture of labels. Label 0 is nothing, and pixels touch by their edges only.
namespace mapbake {

/// Things numbered from 0, joined into sets. A set is known by its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

    std::uint32_t find(std::size_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return static_cast<std::uint32_t>(member);
    }
    void join(std::size_t a, std::size_t b) {
        const std::uint32_t first = find(a);
        const std::uint32_t second = find(b);
        parents_[std::max(first, second)] = std::min(first, second);
    }

private:
    std::vector<std::uint32_t> parents_;
};

struct Shape {
    Patch whole;
    int parts = 0;
    Patch smallest_part;
    /// Of its bounding box, which may cross the seam of a map that wraps.
    int width = 0;
    int height = 0;
};

/// By label, from 0 up to `highest`.
std::vector<Shape> measure_shapes(const RunImage& labels, std::uint32_t highest, bool wrap);

struct Corner {
    /// The lower right one of the four.
    Pixel pixel;
    std::array<std::uint32_t, 4> labels;
};

/// The first `most` places where four labels meet.
std::vector<Corner> find_four_way_corners(const RunImage& labels, bool wrap, std::size_t most);

}  // namespace mapbake
