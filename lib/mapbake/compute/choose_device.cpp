#include "mapbake/compute/choose_device.hpp"

#include <fmt/core.h>

#include <utility>

#include "mapbake/compute/host_device.hpp"
#include "mapbake/compute/opencl_device.hpp"
#include "mapbake/core/error.hpp"
#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

/// About what it costs to load a GPU's driver, make a context and release it.
constexpr double gpu_start_seconds = 0.35;

std::unique_ptr<Device> open_host() {
    return std::move(all_host_devices().front());
}

/// An OpenCL device that is a CPU runs the same code on the same cores as the host, so it never repays its start-up.
std::unique_ptr<Device> choose_automatically(double gpu_saving) {
    if (gpu_saving < gpu_start_seconds) return open_host();
    const auto devices = list_opencl_devices();
    for (std::size_t index = 0; index < devices.size(); ++index) {
        try {
            if (devices[index].type == "gpu") return open_opencl_device(index, Compile::now);
        } catch (const SystemError&) {
            // Another program has the GPU to itself, or its driver cannot compile the kernels: Mesa's Clover has only
            // OpenCL 1.1. Every device gives the same bytes.
            continue;
        }
    }
    return open_host();
}

}  // namespace

std::unique_ptr<Device> choose_device(std::string_view choice, double gpu_saving) {
    const std::string wanted = to_lower(choice);
    if (wanted == "auto") return choose_automatically(gpu_saving);
    if (wanted == "host") return open_host();
    const auto devices = list_opencl_devices();
    const auto number = parse_integer(wanted);
    for (std::size_t index = 0; index < devices.size(); ++index) {
        const auto& [name, platform, type, memory] = devices[index];
        const bool is_named =
            type == wanted || to_lower(fmt::format("{}\n{}", name, platform)).find(wanted) != std::string::npos;
        if (number && *number < 100 ? std::cmp_equal(*number, index) : is_named) return open_opencl_device(index);
    }
    throw SystemError({},
                      fmt::format("there is no OpenCL device '{}'; 'mapbake devices' lists those there are", choice));
}

}  // namespace mapbake
