#pragma once

#include <span>

#include "mapbake/import/shapes/features.hpp"

namespace mapbake::shapes {

/// Of the edges of all polygons with the rows of a map.
constexpr std::size_t most_crossings = 64'000'000;

/// Throws an InputError that names no file if `count` is past that limit.
void check_crossings(std::size_t count);

/// Finds what polygons cover of some horizontal lines. An edge has the same crossings whichever way it runs, so
/// neighbours leave no gap.
class Scanner {
public:
    struct Span {
        int line = 0;
        double left = 0;
        double right = 0;
    };

    /// `lines` are the rising values of y. With a `period`, spans are brought between 0 and it.
    Scanner(std::span<const double> lines, double period) : lines_(lines), period_(period) {}

    /// From the top, and from the left. They last until the next call.
    const std::vector<Span>& scan(const Polygon& polygon);

private:
    struct Crossing {
        int line = 0;
        double x = 0;
    };

    void cross_edge(Vec from, Vec to, int first, int end);

    std::span<const double> lines_;
    double period_;
    std::vector<Crossing> crossings_;
    std::vector<int> ends_;
    std::vector<double> sorted_;
    std::vector<Span> spans_;
};

/// A point inside the feature's largest polygon, or on it if it has no area.
Vec inner_point(const Feature& feature, double period);

}  // namespace mapbake::shapes
