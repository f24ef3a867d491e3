#pragma once

#include <memory>
#include <string_view>

#include "mapbake/compute/device.hpp"

namespace mapbake {

/// The device that `choice` names: "host", an index in `list_opencl_devices()`, part of a device's or platform's name,
/// a type such as "gpu", or "auto". Throws SystemError if there is no such device.
///
/// "auto" takes a GPU if the job is large enough to repay its start-up, and otherwise the host. `host_seconds` is a
/// rough guess at how long the job's kernels would take on one core.
std::unique_ptr<Device> choose_device(std::string_view choice, double host_seconds);

}  // namespace mapbake
