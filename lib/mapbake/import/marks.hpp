#pragma once

#include <optional>
#include <vector>

#include "mapbake/core/id_map.hpp"
#include "mapbake/import/areas.hpp"

/// Telling the areas that are provinces from those that are only drawn on the map. Each result has an entry for each
/// of `areas.list`, which is true for a mark.
namespace mapbake {

struct MarkRules {
    /// How far noise moves a channel.
    int tolerance = 0;
    /// In pixels. Without it, what is a speck depends on the picture.
    std::optional<int> min_area;
    /// The shades of a table's provinces, which are never marks.
    IdMap listed;
};

/// Lines that are wide enough to have cores of their own.
std::vector<bool> find_wide_lines(const Areas& areas, const MarkRules& rules);

/// Makes one area of the stripes between lines of hatching.
void join_hatching(Areas& areas, const MarkRules& rules);

/// Lettering, specks, the holes of letters, pockets between lines, and patches of noise.
std::vector<bool> find_small_marks(const Areas& areas, const MarkRules& rules);

}  // namespace mapbake
