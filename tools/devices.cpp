#include <fmt/core.h>

#include "common/tool.hpp"
#include "mapbake/compute/host_device.hpp"
#include "mapbake/compute/opencl_device.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("devices", "Lists what --device can name.",
                     {"mapbake devices", "mapbake bake samples/world -o out --device 0"});
    return tool.run(argc, argv, [&] {
        fmt::print("host\tcpu\t{}\tbuilt in\n", host_device().traits().name);
        const auto devices = list_opencl_devices();
        for (std::size_t index = 0; index < devices.size(); ++index) {
            const auto& [name, platform, type, memory_bytes] = devices[index];
            fmt::print("{}\t{}\t{}\t{}, {} MiB\n", index, type, name, platform, memory_bytes >> 20U);
        }
        if (devices.empty()) tool.reporter.note("no OpenCL device was found; everything works on the host");
    });
}
