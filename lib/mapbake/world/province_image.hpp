#pragma once

#include <cstdint>
#include <vector>

#include "mapbake/core/runs.hpp"

namespace mapbake {

/// Stands for every pixel that is more than half transparent. No colour has this value.
constexpr std::uint32_t transparent_color = 1U << 24U;

enum class Transparency { ignore, keep };

/// The colours of a province image, as `Rgb::packed` values or `transparent_color`.
RunImage read_province_colors(RowSource& image, Transparency transparency);

/// One value of an image, and where it is.
struct Patch {
    std::uint32_t value = 0;
    std::int64_t pixels = 0;
    /// Its first pixel in reading order.
    int x = 0;
    int y = 0;
};

/// Every value in `image`, in the order of their first pixels.
std::vector<Patch> list_patches(const RunImage& image);

}  // namespace mapbake
