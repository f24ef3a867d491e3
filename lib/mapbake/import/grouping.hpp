#pragma once

#include <optional>
#include <vector>

#include "mapbake/import/areas.hpp"

/// Which areas are one province, when it is a colour that makes a province.
namespace mapbake {

/// Joins the areas of one shade. Where noise leaves two shades in doubt, they stay apart.
DisjointSets group_by_shade(const Areas& areas, int tolerance);

/// Whether hardly a shade is used twice, but for islands. If not, each area is a province. Where no lines are
/// drawn, that takes more repeats than shades.
bool are_shades_unique(const Areas& areas, DisjointSets& groups, int tolerance);

/// For each area, the index of the one of `shades` that it was meant to have, if any.
std::vector<std::optional<std::uint32_t>> snap_shades(const Areas& areas, const std::vector<Shade>& shades,
                                                      int tolerance);

}  // namespace mapbake
