#include "mapbake/compute/opencl_device.hpp"

#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <fmt/core.h>

#include <CL/opencl.hpp>
#include <map>
#include <mutex>

#include "mapbake/compute/kernel_sources.hpp"
#include "mapbake/compute/program_cache.hpp"
#include "mapbake/core/error.hpp"
#include "mapbake/core/hash.hpp"
#include "mapbake/core/numbers.hpp"

namespace mapbake {
namespace {

void check(cl_int status, std::string_view action) {
    if (status != CL_SUCCESS) {
        throw SystemError({},
                          fmt::format("OpenCL could not {} (error {}); --device host needs no OpenCL", action, status));
    }
}

std::vector<cl::Device> find_devices() {
    std::vector<cl::Platform> platforms;
    std::vector<cl::Device> all;
    if (cl::Platform::get(&platforms) != CL_SUCCESS) return all;
    for (const cl::Platform& platform : platforms) {
        std::vector<cl::Device> devices;
        if (platform.getDevices(CL_DEVICE_TYPE_ALL, &devices) == CL_SUCCESS)
            all.insert(all.end(), devices.begin(), devices.end());
    }
    return all;
}

OpenClDeviceInfo describe(const cl::Device& device) {
    const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
    std::string type_name = (type & CL_DEVICE_TYPE_GPU) != 0 ? "gpu" : "accelerator";
    if ((type & CL_DEVICE_TYPE_CPU) != 0) type_name = "cpu";
    return {device.getInfo<CL_DEVICE_NAME>(),
            cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>(), type_name,
            device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>()};
}

std::string program_source(std::string_view program) {
    std::string source;
    const auto add = [&](std::string_view file) {
        source += fmt::format("#line 1 \"{}\"\n{}", file, kernel_source(file));
    };
    add("dialect.cl");
    add("parameters.h");
    add("field_values.cl");
    add("shading.cl");
    add(fmt::format("{}.cl", program));
    return source;
}

class OpenClDevice final : public Device {
public:
    explicit OpenClDevice(const cl::Device& device) : device_(device) {
        cl_int status = CL_SUCCESS;
        context_ = cl::Context(device, nullptr, nullptr, nullptr, &status);
        check(status, "open the device");
        const OpenClDeviceInfo info = describe(device);
        const bool is_gpu = info.type != "cpu";
        const int lanes = is_gpu ? 2 : 16;
        traits_ = {info.name, lanes, lanes, device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(), is_gpu};
        identity_ = fmt::format("{} {} {} {}", info.platform, info.name, device.getInfo<CL_DEVICE_VERSION>(),
                                device.getInfo<CL_DRIVER_VERSION>());
    }

    [[nodiscard]] const DeviceTraits& traits() const override { return traits_; }
    std::unique_ptr<Queue> make_queue() override;

    [[nodiscard]] const cl::Context& context() const { return context_; }
    [[nodiscard]] const cl::Device& handle() const { return device_; }

    /// Hold this while calling OpenCL. A CPU device uses every core for one kernel, so taking turns costs little, and
    /// Oclgrind needs it.
    std::unique_lock<std::mutex> take_turn() {
        return traits_.is_gpu ? std::unique_lock<std::mutex>() : std::unique_lock(turn_);
    }

    const cl::Program& program(std::string_view name) {
        const std::lock_guard lock(mutex_);
        const auto found = programs_.find(name);
        return found != programs_.end() ? found->second : programs_.emplace(name, build(name)).first->second;
    }

private:
    [[nodiscard]] cl::Program build(std::string_view name) const {
        const std::string source = program_source(name);
        const std::string options = fmt::format("-cl-std=CL1.2 -w -DLANES={}", traits_.lanes);
        const std::uint64_t key = hash_text(source, hash_text(options, hash_text(identity_)));
        cl_int status = CL_SUCCESS;
        if (const auto binary = load_cached_program(key)) {
            cl::Program cached(context_, {device_}, cl::Program::Binaries{{binary->begin(), binary->end()}}, nullptr,
                               &status);
            if (status == CL_SUCCESS && cached.build(options.c_str()) == CL_SUCCESS) return cached;
        }
        cl::Program program(context_, source, false, &status);
        check(status, "load a program");
        if (program.build(options.c_str()) != CL_SUCCESS) {
            throw SystemError({}, fmt::format("{} could not compile {}.cl:\n{}", traits_.name, name,
                                              program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_)));
        }
        const auto binaries = program.getInfo<CL_PROGRAM_BINARIES>();
        if (binaries.size() == 1) store_cached_program(key, std::string(binaries[0].begin(), binaries[0].end()));
        return program;
    }

    cl::Device device_;
    cl::Context context_;
    DeviceTraits traits_;
    std::string identity_;
    std::mutex turn_;
    std::mutex mutex_;
    std::map<std::string_view, cl::Program> programs_;
};

class OpenClBuffer final : public Buffer {
public:
    OpenClBuffer(OpenClDevice& device, cl::CommandQueue queue, std::size_t bytes)
        : device_(device), queue_(std::move(queue)), bytes_(std::max<std::size_t>(bytes, 1)) {
        cl_int status = CL_SUCCESS;
        memory_ = cl::Buffer(device.context(), CL_MEM_READ_WRITE, bytes_, nullptr, &status);
        check(status, "allocate a buffer");
        check(queue_.enqueueFillBuffer(memory_, cl_uchar{0}, 0, bytes_), "clear a buffer");
    }

    const cl::Buffer& for_kernel(bool is_output) {
        if (newest_ == Copy::host)
            check(queue_.enqueueWriteBuffer(memory_, CL_TRUE, 0, bytes_, mirror_.data()), "send a buffer");
        if (newest_ == Copy::host) newest_ = Copy::both;
        if (is_output) newest_ = Copy::device;
        return memory_;
    }

private:
    enum class Copy { both, host, device };

    void* for_writing() override {
        mirror_.resize(bytes_);
        newest_ = Copy::host;
        return mirror_.data();
    }

    const void* for_reading() override {
        mirror_.resize(bytes_);
        if (newest_ == Copy::device) {
            const auto turn = device_.take_turn();
            check(queue_.enqueueReadBuffer(memory_, CL_TRUE, 0, bytes_, mirror_.data()), "run a kernel");
            newest_ = Copy::both;
        }
        return mirror_.data();
    }

    OpenClDevice& device_;
    cl::CommandQueue queue_;
    std::size_t bytes_;
    cl::Buffer memory_;
    std::vector<std::uint8_t> mirror_;  ///< Empty until the host touches the buffer.
    Copy newest_ = Copy::both;
};

class OpenClQueue final : public Queue {
public:
    explicit OpenClQueue(OpenClDevice& device) : device_(device) {
        const auto turn = device_.take_turn();
        cl_int status = CL_SUCCESS;
        queue_ = cl::CommandQueue(device.context(), device.handle(),
                                  device.on_kernel_done ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
        check(status, "make a queue");
    }
    OpenClQueue(const OpenClQueue&) = delete;
    OpenClQueue& operator=(const OpenClQueue&) = delete;
    ~OpenClQueue() override {
        const auto turn = device_.take_turn();
        queue_.finish();
    }

    BufferPtr make_buffer(std::size_t bytes) override {
        const auto turn = device_.take_turn();
        return std::make_unique<OpenClBuffer>(device_, queue_, bytes);
    }

private:
    void launch(Kernel name, Grid grid, Buffers inputs, Buffers outputs,
                std::span<const std::byte> parameters) override {
        const auto turn = device_.take_turn();
        cl::Kernel& kernel = kernels_[name.name];
        cl_int status = CL_SUCCESS;
        if (kernel() == nullptr)
            kernel = cl::Kernel(device_.program(name.program), std::string(name.name).c_str(), &status);
        check(status, "find a kernel");
        cl_uint index = 0;
        for (Buffer* input : inputs)
            check(kernel.setArg(index++, static_cast<OpenClBuffer*>(input)->for_kernel(false)), "pass a buffer");
        for (Buffer* output : outputs)
            check(kernel.setArg(index++, static_cast<OpenClBuffer*>(output)->for_kernel(true)), "pass a buffer");
        check(kernel.setArg(index, parameters.size(), parameters.data()), "pass parameters");
        // Always the same group size, since PoCL compiles a kernel again for each new one.
        const std::size_t group = device_.traits().is_gpu ? 64 : 8;
        const cl::NDRange items(round_up<std::size_t>(grid.columns, group), grid.rows);
        cl::Event run;
        check(queue_.enqueueNDRangeKernel(kernel, cl::NullRange, items, {group, 1}, nullptr, &run), "start a kernel");
        if (!device_.on_kernel_done) return;
        check(run.wait(), "run a kernel");
        const cl_ulong nanoseconds =
            run.getProfilingInfo<CL_PROFILING_COMMAND_END>() - run.getProfilingInfo<CL_PROFILING_COMMAND_START>();
        device_.on_kernel_done(name.name, 1e-9 * static_cast<double>(nanoseconds));
    }

    OpenClDevice& device_;
    cl::CommandQueue queue_;
    std::map<std::string_view, cl::Kernel> kernels_;
};

std::unique_ptr<Queue> OpenClDevice::make_queue() {
    return std::make_unique<OpenClQueue>(*this);
}

}  // namespace

std::vector<OpenClDeviceInfo> list_opencl_devices() {
    std::vector<OpenClDeviceInfo> infos;
    for (const cl::Device& device : find_devices()) infos.push_back(describe(device));
    return infos;
}

std::unique_ptr<Device> open_opencl_device(std::size_t index) {
    return std::make_unique<OpenClDevice>(find_devices().at(index));
}

}  // namespace mapbake
