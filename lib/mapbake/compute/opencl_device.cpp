#include "mapbake/compute/opencl_device.hpp"

#include <fmt/core.h>

#include <array>
#include <map>
#include <mutex>
#include <type_traits>

#include "mapbake/compute/kernel_sources.hpp"
#include "mapbake/compute/opencl_api.hpp"
#include "mapbake/compute/program_cache.hpp"
#include "mapbake/core/error.hpp"
#include "mapbake/core/hash.hpp"
#include "mapbake/core/numbers.hpp"

namespace mapbake {
namespace {

void check(cl_int status, std::string_view action) {
    if (status != CL_SUCCESS) {
        throw SystemError({}, fmt::format("OpenCL could not {} (error {})", action, status), "opencl-failed");
    }
}

/// Only for use once a device has been found.
const OpenClApi& cl() {
    return *opencl_api();
}

/// An OpenCL object, which is released with its last copy.
template <class Handle>
using Held = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// Calls `create` with a place for its status after `arguments`.
template <class Create, class Release, class... Arguments>
auto make_held(std::string_view action, Create create, Release release, Arguments... arguments) {
    cl_int status = CL_SUCCESS;
    const auto handle = create(arguments..., &status);
    check(status, action);
    return Held<decltype(handle)>(handle, release);
}

/// What a clGet...Info function says, or zero.
template <class Value, class Get, class... Arguments>
Value value_from(Get get, Arguments... arguments) {
    Value value{};
    get(arguments..., sizeof(Value), &value, nullptr);  // NOLINT(bugprone-sizeof-expression): it may be a handle
    return value;
}

template <class Get, class... Arguments>
std::string text_from(Get get, Arguments... arguments) {
    std::size_t size = 0;
    get(arguments..., 0, nullptr, &size);
    std::string text(size + 1, '\0');
    get(arguments..., size, text.data(), nullptr);
    text.resize(text.find('\0'));
    return text;
}

/// What a clGet...IDs function lists. A driver that fails lists nothing.
template <class Handle, class Get, class... Arguments>
std::vector<Handle> handles_from(Get get, Arguments... arguments) {
    cl_uint count = 0;
    if (get(arguments..., 0, nullptr, &count) != CL_SUCCESS) return {};
    std::vector<Handle> handles(count);
    if (get(arguments..., count, handles.data(), nullptr) != CL_SUCCESS) return {};
    return handles;
}

std::vector<cl_device_id> find_devices() {
    std::vector<cl_device_id> all;
    if (opencl_api() == nullptr) return all;
    for (cl_platform_id platform : handles_from<cl_platform_id>(cl().GetPlatformIDs)) {
        const auto devices = handles_from<cl_device_id>(cl().GetDeviceIDs, platform, CL_DEVICE_TYPE_ALL);
        all.insert(all.end(), devices.begin(), devices.end());
    }
    return all;
}

OpenClDeviceInfo describe(cl_device_id device) {
    const auto type = value_from<cl_device_type>(cl().GetDeviceInfo, device, CL_DEVICE_TYPE);
    std::string type_name = (type & CL_DEVICE_TYPE_GPU) != 0 ? "gpu" : "accelerator";
    if ((type & CL_DEVICE_TYPE_CPU) != 0) type_name = "cpu";
    auto* const platform = value_from<cl_platform_id>(cl().GetDeviceInfo, device, CL_DEVICE_PLATFORM);
    return {text_from(cl().GetDeviceInfo, device, CL_DEVICE_NAME),
            text_from(cl().GetPlatformInfo, platform, CL_PLATFORM_NAME), type_name,
            value_from<cl_ulong>(cl().GetDeviceInfo, device, CL_DEVICE_GLOBAL_MEM_SIZE)};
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
    explicit OpenClDevice(cl_device_id device)
        : device_(device),
          context_(make_held("open the device", cl().CreateContext, cl().ReleaseContext, nullptr, 1, &device, nullptr,
                             nullptr)) {
        const OpenClDeviceInfo info = describe(device);
        const bool is_gpu = info.type != "cpu";
        const int lanes = is_gpu ? 2 : 16;
        const auto buffer_limit = value_from<cl_ulong>(cl().GetDeviceInfo, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
        traits_ = {info.name, lanes, lanes, buffer_limit, is_gpu};
        identity_ = fmt::format("{} {} {} {}", info.platform, info.name,
                                text_from(cl().GetDeviceInfo, device, CL_DEVICE_VERSION),
                                text_from(cl().GetDeviceInfo, device, CL_DRIVER_VERSION));
    }

    [[nodiscard]] const DeviceTraits& traits() const override { return traits_; }
    std::unique_ptr<Queue> make_queue() override;

    [[nodiscard]] cl_context context() const { return context_.get(); }
    [[nodiscard]] cl_device_id handle() const { return device_; }

    /// Hold this while calling OpenCL. A CPU device uses every core for one kernel, so taking turns costs little, and
    /// Oclgrind needs it.
    std::unique_lock<std::mutex> take_turn() {
        return traits_.is_gpu ? std::unique_lock<std::mutex>() : std::unique_lock(turn_);
    }

    cl_program program(std::string_view name) {
        const std::lock_guard lock(mutex_);
        const auto found = programs_.find(name);
        return (found != programs_.end() ? found : programs_.emplace(name, build(name)).first)->second.get();
    }

private:
    [[nodiscard]] Held<cl_program> build(std::string_view name) const {
        const std::string source = program_source(name);
        const std::string options = fmt::format("-cl-std=CL1.2 -w -DLANES={}", traits_.lanes);
        const std::uint64_t key = hash_text(source, hash_text(options, hash_text(identity_)));
        const auto compiles = [&](const Held<cl_program>& program) {
            return cl().BuildProgram(program.get(), 1, &device_, options.c_str(), nullptr, nullptr) == CL_SUCCESS;
        };
        if (auto cached = load_binary(key); cached && compiles(cached)) return cached;
        const char* text = source.c_str();
        auto program = make_held("load a program", cl().CreateProgramWithSource, cl().ReleaseProgram, context(), 1,
                                 &text, nullptr);
        if (!compiles(program)) {
            throw SystemError(
                {}, fmt::format("{} could not compile {}.cl:\n{}", traits_.name, name,
                                text_from(cl().GetProgramBuildInfo, program.get(), device_, CL_PROGRAM_BUILD_LOG)));
        }
        store_binary(key, program.get());
        return program;
    }

    /// Null if the cache lacks it, or the driver refuses it.
    [[nodiscard]] Held<cl_program> load_binary(std::uint64_t key) const {
        const auto binary = load_cached_program(key);
        if (!binary) return nullptr;
        const std::size_t size = binary->size();
        const auto* bytes = reinterpret_cast<const unsigned char*>(binary->data());
        cl_program program = cl().CreateProgramWithBinary(context(), 1, &device_, &size, &bytes, nullptr, nullptr);
        return program != nullptr ? Held<cl_program>(program, cl().ReleaseProgram) : nullptr;
    }

    static void store_binary(std::uint64_t key, cl_program program) {
        std::string binary(value_from<std::size_t>(cl().GetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), '\0');
        char* bytes = binary.data();
        if (!binary.empty() &&
            cl().GetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(bytes), &bytes, nullptr) == CL_SUCCESS)
            store_cached_program(key, binary);
    }

    cl_device_id device_;
    Held<cl_context> context_;
    DeviceTraits traits_;
    std::string identity_;
    std::mutex turn_;
    std::mutex mutex_;
    std::map<std::string_view, Held<cl_program>> programs_;
};

class OpenClBuffer final : public Buffer {
public:
    OpenClBuffer(OpenClDevice& device, Held<cl_command_queue> queue, std::size_t bytes)
        : device_(device),
          queue_(std::move(queue)),
          bytes_(std::max<std::size_t>(bytes, 1)),
          memory_(make_held("allocate a buffer", cl().CreateBuffer, cl().ReleaseMemObject, device.context(),
                            CL_MEM_READ_WRITE, bytes_, nullptr)) {
        const cl_uchar zero = 0;
        check(cl().EnqueueFillBuffer(queue_.get(), memory_.get(), &zero, 1, 0, bytes_, 0, nullptr, nullptr),
              "clear a buffer");
    }

    cl_mem for_kernel(bool is_output) {
        if (newest_ == Copy::host) {
            check(cl().EnqueueWriteBuffer(queue_.get(), memory_.get(), CL_TRUE, 0, bytes_, mirror_.data(), 0, nullptr,
                                          nullptr),
                  "send a buffer");
            newest_ = Copy::both;
        }
        if (is_output) newest_ = Copy::device;
        return memory_.get();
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
            check(cl().EnqueueReadBuffer(queue_.get(), memory_.get(), CL_TRUE, 0, bytes_, mirror_.data(), 0, nullptr,
                                         nullptr),
                  "run a kernel");
            newest_ = Copy::both;
        }
        return mirror_.data();
    }

    OpenClDevice& device_;
    Held<cl_command_queue> queue_;
    std::size_t bytes_;
    Held<cl_mem> memory_;
    std::vector<std::uint8_t> mirror_;  ///< Empty until the host touches the buffer.
    Copy newest_ = Copy::both;
};

class OpenClQueue final : public Queue {
public:
    explicit OpenClQueue(OpenClDevice& device) : device_(device) {
        const auto turn = device_.take_turn();
        const cl_command_queue_properties properties = device.on_kernel_done ? CL_QUEUE_PROFILING_ENABLE : 0;
        queue_ = make_held("make a queue", cl().CreateCommandQueue, cl().ReleaseCommandQueue, device.context(),
                           device.handle(), properties);
    }
    OpenClQueue(const OpenClQueue&) = delete;
    OpenClQueue& operator=(const OpenClQueue&) = delete;
    ~OpenClQueue() override {
        const auto turn = device_.take_turn();
        cl().Finish(queue_.get());
    }

    BufferPtr make_buffer(std::size_t bytes) override {
        const auto turn = device_.take_turn();
        return std::make_unique<OpenClBuffer>(device_, queue_, bytes);
    }

private:
    void launch(Kernel name, Grid grid, Buffers inputs, Buffers outputs,
                std::span<const std::byte> parameters) override {
        const auto turn = device_.take_turn();
        Held<cl_kernel>& kernel = kernels_[name.name];
        if (!kernel) {
            kernel = make_held("find a kernel", cl().CreateKernel, cl().ReleaseKernel, device_.program(name.program),
                               std::string(name.name).c_str());
        }
        cl_uint index = 0;
        const auto pass = [&](Buffer* buffer, bool is_output) {
            cl_mem memory = static_cast<OpenClBuffer*>(buffer)->for_kernel(is_output);
            check(cl().SetKernelArg(kernel.get(), index++, sizeof(cl_mem), &memory), "pass a buffer");
        };
        for (Buffer* input : inputs) pass(input, false);
        for (Buffer* output : outputs) pass(output, true);
        check(cl().SetKernelArg(kernel.get(), index, parameters.size(), parameters.data()), "pass parameters");
        // Always the same group size, since PoCL compiles a kernel again for each new one.
        const std::array<std::size_t, 2> group{device_.traits().is_gpu ? 64U : 8U, 1};
        const std::array<std::size_t, 2> items{round_up<std::size_t>(grid.columns, group[0]),
                                               static_cast<std::size_t>(grid.rows)};
        cl_event run = nullptr;
        check(cl().EnqueueNDRangeKernel(queue_.get(), kernel.get(), 2, nullptr, items.data(), group.data(), 0, nullptr,
                                        &run),
              "start a kernel");
        const Held<cl_event> releases_the_event(run, cl().ReleaseEvent);
        if (!device_.on_kernel_done) return;
        check(cl().WaitForEvents(1, &run), "run a kernel");
        const cl_ulong nanoseconds = value_from<cl_ulong>(cl().GetEventProfilingInfo, run, CL_PROFILING_COMMAND_END) -
                                     value_from<cl_ulong>(cl().GetEventProfilingInfo, run, CL_PROFILING_COMMAND_START);
        device_.on_kernel_done(name.name, 1e-9 * static_cast<double>(nanoseconds));
    }

    OpenClDevice& device_;
    Held<cl_command_queue> queue_;
    std::map<std::string_view, Held<cl_kernel>> kernels_;
};

std::unique_ptr<Queue> OpenClDevice::make_queue() {
    return std::make_unique<OpenClQueue>(*this);
}

}  // namespace

std::vector<OpenClDeviceInfo> list_opencl_devices() {
    std::vector<OpenClDeviceInfo> infos;
    for (cl_device_id device : find_devices()) infos.push_back(describe(device));
    return infos;
}

std::unique_ptr<Device> open_opencl_device(std::size_t index, Compile compile) {
    auto device = std::make_unique<OpenClDevice>(find_devices().at(index));
    if (compile == Compile::now) {
        for (const char* program : {"field", "flood", "composite", "curves", "upscale"}) device->program(program);
    }
    return device;
}

}  // namespace mapbake
