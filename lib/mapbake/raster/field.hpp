#pragma once

#include "mapbake/compute/device.hpp"
#include "mapbake/core/picture.hpp"
#include "mapbake/core/runs.hpp"

namespace mapbake {

enum class FieldMethod { exact, jump_flood };

struct FieldOptions {
    int radius = 32;
    /// Whether the left and right sides are joined.
    bool wrap = false;
    FieldMethod method = FieldMethod::exact;
    PixelFormat format = PixelFormat::gray8;  ///< Or gray16.

    /// The value of pixels that are `radius` or more from any border.
    [[nodiscard]] int top_value() const { return format == PixelFormat::gray8 ? 255 : 65535; }
};

/// round(top_value * min(d, radius) / radius), with halves rounded up, where d is the distance from a pixel's centre
/// to the nearest centre of a pixel with another label. The picture's edge is no border.
Picture distance_field(const RunImage& labels, const FieldOptions& options, Device& device);

/// For `choose_device`.
double field_gpu_saving(const RunImage& labels, const FieldOptions& options);

}  // namespace mapbake
