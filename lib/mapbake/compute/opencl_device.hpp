#pragma once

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

/// Empty where there is no OpenCL runtime. This loads the drivers, which takes tens of milliseconds or more.
std::vector<OpenClDeviceInfo> list_opencl_devices();

/// The device at `index` in that list. Each program is compiled, or loaded from the cache, when it is first used.
std::unique_ptr<Device> open_opencl_device(std::size_t index);

}  // namespace mapbake
