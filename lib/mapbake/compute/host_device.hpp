#pragma once

#include <memory>
#include <vector>

#include "mapbake/compute/device.hpp"

namespace mapbake {

/// The kernels compiled into this program, with the widest vector instructions that the processor has.
Device& host_device();

/// One device for each set of vector instructions that the processor has, the widest first.
std::vector<std::unique_ptr<Device>> all_host_devices();

}  // namespace mapbake
