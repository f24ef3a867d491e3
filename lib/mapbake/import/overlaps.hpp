#pragma once

#include <optional>
#include <vector>

#include "mapbake/core/footprints.hpp"
#include "mapbake/model/box.hpp"

namespace mapbake {

/// A label of an earlier picture and one of a later, which may be one province.
struct Overlap {
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    /// The pixels that they share, over those that either has.
    double likeness = 0;
};

/// An island that is gone is not the new sea zone around it, nor the reverse.
constexpr double least_likeness = 0.1;

/// Where the earlier picture lies in the later one.
struct Placement {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
};

/// `box` in whole pixels, unless it is under one, or too large or far away to count them.
std::optional<Placement> placement_of(const Box& box);

/// The pairs of labels other than 0 of which one lies mostly in the other, the most alike first.
std::vector<Overlap> overlaps_at(const RunImage& before, const Placement& place, const RunImage& after);

struct Alignment {
    std::vector<Overlap> overlaps;
    /// Whether the earlier picture was neither moved nor scaled.
    bool is_in_place = true;
};

/// The same where the pictures fit best. The later one may have been scaled, moved, cropped and extended.
Alignment find_overlaps(const RunImage& before, const RunImage& after);

}  // namespace mapbake
