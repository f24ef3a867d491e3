#pragma once

#include <memory>
#include <string_view>

#include "mapbake/compute/device.hpp"

namespace mapbake {

/// The device that `choice` names: "host", an index in `list_opencl_devices()`, part of a device's or platform's name,
/// a type such as "gpu", or "auto". Throws SystemError if there is no such device.
///
/// "auto" takes a GPU if that repays its start-up and can compile the kernels, and otherwise the host. `gpu_saving` is
/// a rough guess at how many seconds a GPU would take off the job. It is 0 for light kernels, whose pixels cost as much
/// to move as to compute.
std::unique_ptr<Device> choose_device(std::string_view choice, double gpu_saving = 0);

}  // namespace mapbake
