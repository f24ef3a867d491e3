#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "mapbake/compute/device.hpp"

namespace mapbake {

struct OpenClDeviceInfo {
    std::string name;
    std::string platform;
    std::string type;  ///< "gpu", "cpu" or "accelerator".
    std::uint64_t memory_bytes = 0;
};

/// Empty where there is no ICD loader or no driver. This loads them, which takes tens of milliseconds or more.
std::vector<OpenClDeviceInfo> list_opencl_devices();

/// When a device's programs are compiled, or loaded from the cache. If its driver cannot, SystemError is thrown then.
enum class Compile { on_first_use, now };

/// The device at `index` in that list.
std::unique_ptr<Device> open_opencl_device(std::size_t index, Compile compile = Compile::on_first_use);

}  // namespace mapbake
