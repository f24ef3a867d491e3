#pragma once

#include <vector>

#include "mapbake/compute/parameters.hpp"
#include "mapbake/raster/field.hpp"

/// What field.cpp dispatches to, and what the methods share.
namespace mapbake {

Picture exact_field(const RunImage& labels, const FieldOptions& options, Device& device);
Picture flooded_field(const RunImage& labels, const FieldOptions& options, Device& device);

/// For each value, the least squared distance that gives it; then one that nothing reaches.
std::vector<std::uint32_t> field_thresholds(const FieldOptions& options);

/// What does not depend on the method. `overlap` is as far as a pixel can need to look across the seam.
kernels::FieldParameters field_parameters(const RunImage& labels, const FieldOptions& options);

}  // namespace mapbake
