#include "mapbake/compute/host_device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "mapbake/compute/host_kernels.hpp"
#include "mapbake/core/error.hpp"
#include "mapbake/core/parallel.hpp"

namespace mapbake {
namespace {

class HostBuffer final : public Buffer {
public:
    explicit HostBuffer(std::size_t bytes) : lines_(bytes / sizeof(CacheLine) + 1) {}

private:
    struct alignas(64) CacheLine {
        std::array<std::uint8_t, 64> bytes;
    };

    void* for_writing() override { return lines_.data(); }
    const void* for_reading() override { return lines_.data(); }

    std::vector<CacheLine> lines_;
};

class HostQueue final : public Queue {
public:
    explicit HostQueue(const host::KernelTable& table) : table_(table) {}

    BufferPtr make_buffer(std::size_t bytes) override { return std::make_unique<HostBuffer>(bytes); }

private:
    void launch(Kernel kernel, Grid grid, Buffers inputs, Buffers outputs,
                std::span<const std::byte> parameters) override {
        const auto* const entry =
            std::find_if(table_.first, table_.last, [&](const auto& each) { return kernel.name == each.name; });
        if (entry == table_.last) throw SystemError({}, fmt::format("there is no kernel {}", kernel.name));
        std::vector<void*> arguments;
        for (const Buffers& buffers : {inputs, outputs}) {
            for (Buffer* buffer : buffers) arguments.push_back(buffer->write());
        }
        arguments.push_back(const_cast<std::byte*>(parameters.data()));
        if (!grid.wants_threads) return entry->run(arguments.data(), grid.columns, 0, grid.rows);
        for_each_in_batches(grid.rows, [&](std::size_t row, int /*worker*/) {
            entry->run(arguments.data(), grid.columns, static_cast<int>(row), static_cast<int>(row) + 1);
        });
    }

    const host::KernelTable& table_;
};

class HostDevice final : public Device {
public:
    explicit HostDevice(const host::KernelTable& table)
        : table_(table), traits_{fmt::format("host ({})", table.instructions), table.lanes, table.wide_lanes} {
        traits_.is_host = true;
    }

    [[nodiscard]] const DeviceTraits& traits() const override { return traits_; }
    std::unique_ptr<Queue> make_queue() override { return std::make_unique<HostQueue>(table_); }

private:
    const host::KernelTable& table_;
    DeviceTraits traits_;
};

}  // namespace

std::vector<std::unique_ptr<Device>> all_host_devices() {
    std::vector<std::unique_ptr<Device>> devices;
#ifdef __x86_64__
    const bool has_sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
    const bool has_avx2 =
        has_sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    const bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                            __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd");
    if (has_avx512) devices.push_back(std::make_unique<HostDevice>(host::avx512_kernels));
    if (has_avx2) devices.push_back(std::make_unique<HostDevice>(host::avx2_kernels));
    if (has_sse4) devices.push_back(std::make_unique<HostDevice>(host::sse4_kernels));
#endif
    devices.push_back(std::make_unique<HostDevice>(host::baseline_kernels));
    return devices;
}

Device& host_device() {
    static const std::unique_ptr<Device> device = std::move(all_host_devices().front());
    return *device;
}

}  // namespace mapbake
