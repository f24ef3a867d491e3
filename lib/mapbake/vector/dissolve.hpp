#pragma once

#include <functional>
#include <span>
#include <vector>

#include "mapbake/model/borders.hpp"

namespace mapbake {

/// The faces that remain when provinces with the same `group_of(id)` merge. Each has its group for an id, and they are
/// sorted by it. No ring touches itself.
std::vector<Face> dissolve(const Borders& borders, const std::function<std::uint32_t(std::uint32_t id)>& group_of);

/// Sorted faces, cut into those of each id.
std::vector<std::span<const Face>> group_by_id(std::span<const Face> faces);

}  // namespace mapbake
