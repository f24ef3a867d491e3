#include "mapbake/raster/field.hpp"

#include <fmt/core.h>

#include <bit>

#include "mapbake/core/error.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/raster/field_methods.hpp"

namespace mapbake {

std::vector<std::uint32_t> field_thresholds(const FieldOptions& options) {
    const std::uint64_t top = options.top_value();
    std::vector<std::uint32_t> thresholds{0};
    for (std::uint64_t value = 1; value <= top; ++value) {
        // d >= (value - 1/2) radius / top, squared. The root has up to 33 bits, so its square is taken in parts.
        const std::uint64_t root = (2 * value - 1) * options.radius;
        const std::uint64_t whole = root / (2 * top);
        const std::uint64_t part = root % (2 * top);
        const std::uint64_t square = whole * whole + ceil_div(4 * top * whole * part + part * part, 4 * top * top);
        thresholds.push_back(static_cast<std::uint32_t>(std::min<std::uint64_t>(square, UINT32_MAX)));
    }
    thresholds.push_back(UINT32_MAX);
    return thresholds;
}

kernels::FieldParameters field_parameters(const RunImage& labels, const FieldOptions& options) {
    const int value_bytes = static_cast<int>(options.format);
    return {.width = labels.width(),
            .radius = options.radius,
            .overlap = options.wrap ? std::min(options.radius, labels.width() / 2 + 1) : 0,
            .value_bytes = value_bytes,
            .out_pitch = round_up(labels.width(), max_lanes) * value_bytes};
}

Picture distance_field(const RunImage& labels, const FieldOptions& options, Device& device) {
    if (options.radius < 1 || options.radius > limits::field_radius) {
        throw UsageError(fmt::format("the radius must be from 1 to {}", limits::field_radius));
    }
    return (options.method == FieldMethod::exact ? exact_field : flooded_field)(labels, options, device);
}

double field_gpu_saving(const RunImage& labels, const FieldOptions& options) {
    if (options.method == FieldMethod::exact) return 0;
    const int passes = static_cast<int>(std::bit_width(static_cast<unsigned>(options.radius))) + 3;
    return 5e-9 * passes * labels.width() * labels.height() / thread_count();
}

}  // namespace mapbake
