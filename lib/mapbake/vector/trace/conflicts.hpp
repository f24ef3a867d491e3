#pragma once

#include <span>
#include <vector>

#include "mapbake/model/borders.hpp"

/// Tests for curves that were allowed to leave their cells.
namespace mapbake::tracing {

/// The curves, by their index, whose polygons touch or cross another or themselves anywhere but at a junction.
std::vector<std::size_t> find_crossings(const Borders& borders);

/// Finds the junctions near a place.
class JunctionGrid {
public:
    explicit JunctionGrid(const Borders& borders);

    /// Whether `ring` encloses or touches a junction that is none of `except`.
    [[nodiscard]] bool has_any_in(std::span<const Point> ring, std::span<const Point> except) const;

private:
    std::vector<std::pair<std::int64_t, Point>> by_square_;
};

}  // namespace mapbake::tracing
