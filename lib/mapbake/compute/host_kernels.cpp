#include "mapbake/compute/host_kernels.hpp"

#include <cstddef>
#include <type_traits>
#include <utility>

#include "mapbake/compute/host_dialect.hpp"
#include "mapbake/compute/parameters.hpp"

HWY_BEFORE_NAMESPACE();
namespace mapbake::kernels {
namespace {

// A file may use those before it.
// clang-format off
#include "kernels/field_values.cl"
#include "kernels/field.cl"
#include "kernels/flood.cl"
#include "kernels/shading.cl"
#include "kernels/composite.cl"
#include "kernels/curves.cl"
#include "kernels/upscale.cl"
// clang-format on

template <class T>
HELPER T argument(void* pointer) {
    if constexpr (std::is_pointer_v<T>) {
        return static_cast<T>(pointer);
    } else {
        return *static_cast<const T*>(pointer);
    }
}

template <auto Function>
struct Launcher;

template <class... Arguments, void (*Function)(WorkItem, Arguments...)>
struct Launcher<Function> {
    static void run(void* const* arguments, int columns, int first_row, int end_row) {
        unpack(arguments, columns, first_row, end_row, std::index_sequence_for<Arguments...>());
    }

    template <std::size_t... Index>
    static void unpack(void* const* arguments, int columns, int first_row, int end_row,
                       std::index_sequence<Index...> /*indices*/) {
        loop(columns, first_row, end_row, argument<Arguments>(arguments[Index])...);
    }

    __attribute__((flatten)) static void loop(int columns, int first_row, int end_row, const Arguments... arguments) {
        for (int y = first_row; y < end_row; ++y) {
            for (int x = 0; x < columns; ++x) Function(WorkItem{{x, y}}, arguments...);
        }
    }
};

#define MAPBAKE_KERNEL(name)          \
    host::KernelEntry {               \
#name, Launcher < name> ::run \
    }

// NOLINTNEXTLINE(modernize-avoid-c-arrays): std::array's functions would be shared between instruction sets
constexpr host::KernelEntry entries[] = {
    MAPBAKE_KERNEL(field_columns), MAPBAKE_KERNEL(field_near),      MAPBAKE_KERNEL(field_far),
    MAPBAKE_KERNEL(flood_seed),    MAPBAKE_KERNEL(flood_step),      MAPBAKE_KERNEL(flood_finish),
    MAPBAKE_KERNEL(composite),     MAPBAKE_KERNEL(render),          MAPBAKE_KERNEL(curve_field),
    MAPBAKE_KERNEL(upscale_split), MAPBAKE_KERNEL(upscale_corners), MAPBAKE_KERNEL(upscale_steps),
    MAPBAKE_KERNEL(upscale_leans), MAPBAKE_KERNEL(upscale_fill),
};

}  // namespace
}  // namespace mapbake::kernels
HWY_AFTER_NAMESPACE();

const mapbake::host::KernelTable mapbake::host::MAPBAKE_KERNEL_TABLE{
    MAPBAKE_INSTRUCTIONS, kernels::LANES, kernels::WIDE_LANES, kernels::entries,
    kernels::entries + std::extent_v<decltype(kernels::entries)>};
