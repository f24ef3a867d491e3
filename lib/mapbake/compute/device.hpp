#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

/// Runs the kernels of kernels/, on an OpenCL device or compiled into this program. Failures throw SystemError.
namespace mapbake {

/// Memory that kernels read and write. It starts as zeros, and moves to and from the device only when it has to.
class Buffer {
public:
    virtual ~Buffer() = default;

    /// For the host to fill. It still holds what the host last wrote.
    template <class T = std::uint8_t>
    T* write() {
        return static_cast<T*>(for_writing());
    }
    /// Waits for the kernels that write it.
    template <class T = std::uint8_t>
    const T* read() {
        return static_cast<const T*>(for_reading());
    }

private:
    virtual void* for_writing() = 0;
    virtual const void* for_reading() = 0;
};

using BufferPtr = std::unique_ptr<Buffer>;

/// A kernel, by the name of its file and of its function.
struct Kernel {
    std::string_view program;
    std::string_view name;
};

/// How many work items to run. Kernels must allow for extra columns.
struct Grid {
    int columns = 1;
    int rows = 1;
    /// Whether the caller leaves cores idle, so that the host should share the rows out between threads.
    bool wants_threads = false;
};

/// One thread's line of work on a device. Kernels run in the order given.
class Queue {
public:
    using Buffers = std::initializer_list<Buffer*>;

    virtual ~Queue() = default;

    virtual BufferPtr make_buffer(std::size_t bytes) = 0;

    /// The kernel's arguments are `inputs`, then `outputs`, then `parameters`.
    template <class Parameters>
    void run(Kernel kernel, Grid grid, Buffers inputs, Buffers outputs, const Parameters& parameters) {
        launch(kernel, grid, inputs, outputs, std::as_bytes(std::span(&parameters, 1)));
    }

    /// A buffer that holds a copy of `values`.
    template <class T>
    BufferPtr upload(std::span<const T> values) {
        BufferPtr buffer = make_buffer(values.size_bytes());
        std::ranges::copy(values, buffer->write<T>());
        return buffer;
    }

private:
    virtual void launch(Kernel kernel, Grid grid, Buffers inputs, Buffers outputs,
                        std::span<const std::byte> parameters) = 0;
};

struct DeviceTraits {
    std::string name;
    /// The dialect's LANES and WIDE_LANES.
    int lanes = 1;
    int wide_lanes = 1;
    std::size_t buffer_limit = SIZE_MAX;
    /// A GPU wants few large launches, and a CPU small ones that stay in its cache.
    bool is_gpu = false;
    /// Whether it is the kernels that are compiled into this program.
    bool is_host = false;
};

/// Thread-safe. It must outlive its queues, and they their buffers.
class Device {
public:
    virtual ~Device() = default;

    [[nodiscard]] virtual const DeviceTraits& traits() const = 0;
    virtual std::unique_ptr<Queue> make_queue() = 0;

    /// If it is set before any queue is made, an OpenCL device waits for each kernel, and tells this how long it ran.
    /// Calls may come from several threads at once.
    std::function<void(std::string_view kernel, double seconds)> on_kernel_done;

    /// How many rows of a band to give one launch. A processor gets a `strip` that stays in its cache. A GPU gets as
    /// many strips as fit in some megabytes, when a row of the result has `row_bytes`.
    [[nodiscard]] int launch_rows(int band, int strip, std::size_t row_bytes) const {
        const auto strips = static_cast<int>(traits().is_gpu ? (std::size_t{8} << 20U) / (strip * row_bytes) : 1);
        return std::min(std::max(strips, 1) * strip, band);
    }
    /// The number of work items that cover `columns`.
    [[nodiscard]] int vectors(int columns) const { return (columns + traits().lanes - 1) / traits().lanes; }
    [[nodiscard]] int wide_vectors(int columns) const {
        return (columns + traits().wide_lanes - 1) / traits().wide_lanes;
    }
};

/// The most lanes of any device. Rows that are padded to a multiple of this hold whole vectors.
constexpr int max_lanes = 32;

}  // namespace mapbake
