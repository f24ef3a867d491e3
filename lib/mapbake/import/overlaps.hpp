#pragma once

#include <vector>

#include "mapbake/core/footprints.hpp"

namespace mapbake {

/// A label of an earlier picture and one of a later, which may be one province.
struct Overlap {
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    /// The pixels that they share, over those that either has.
    double likeness = 0;
};

/// The pairs of labels other than 0 of which one lies mostly in the other, the most alike first. The later picture may
/// have been scaled, or else moved, cropped or extended.
std::vector<Overlap> find_overlaps(const RunImage& before, const RunImage& after);

}  // namespace mapbake
