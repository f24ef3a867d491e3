#pragma once

#include <functional>

#include "mapbake/core/runs.hpp"
#include "mapbake/model/geometry.hpp"

namespace mapbake::shapes {

/// Gives each label from 1 to `count` that has no pixel the nearest one to `home_of(label)` that its owner can spare.
/// Returns those labels. Throws an InputError that names no file if thousands of them crowd one place.
std::vector<std::uint32_t> rescue_labels(RunImage& image, std::size_t count,
                                         const std::function<Point(std::uint32_t label)>& home_of);

}  // namespace mapbake::shapes
