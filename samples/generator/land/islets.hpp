#pragma once

#include <optional>

#include "mapbake/model/geometry.hpp"
#include "sketch.hpp"

namespace mapbake::generator {

struct Islet {
    /// One of its pixels.
    Point place;
    std::int64_t pixels = 0;
    /// A pixel of the land whose province it joins. Without one, it is a province, which other islets may join.
    std::optional<Point> host;
};

/// Finds hosts on the `mainland`, or among the larger islets, within about a province's `width`. It looks further while
/// more than `most_alone` have none. Returns how many those are.
int find_hosts(std::vector<Islet>& islets, const Bodies& mainland, double width, int most_alone);

}  // namespace mapbake::generator
