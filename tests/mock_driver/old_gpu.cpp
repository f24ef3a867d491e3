// An OpenCL driver with one GPU, whose compiler refuses every program that holds the text in $MOCK_GPU_REFUSES.
// It prints a line for each refusal. It can run nothing.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

namespace {

const cl_icd_dispatch* dispatch_table();

/// The loader finds the driver of any object through its first member.
struct Object {
    const cl_icd_dispatch* dispatch = dispatch_table();
    std::string source;
};

/// One object serves as the platform, the device, the context and the latest program.
template <class Handle>
Handle object() {
    static Object only;
    return reinterpret_cast<Handle>(&only);
}

cl_int answer(const void* bytes, std::size_t size, void* value, std::size_t* size_out) {
    if (value != nullptr) std::memcpy(value, bytes, size);
    if (size_out != nullptr) *size_out = size;
    return CL_SUCCESS;
}

cl_int answer_text(const char* text, void* value, std::size_t* size) {
    return answer(text, std::strlen(text) + 1, value, size);
}

template <class Handle>
cl_int list_one(Handle* handles, cl_uint* count) {
    if (handles != nullptr) *handles = object<Handle>();
    if (count != nullptr) *count = 1;
    return CL_SUCCESS;
}

cl_int platform_info(cl_platform_id /*platform*/, cl_platform_info name, std::size_t /*room*/, void* value,
                     std::size_t* size) {
    if (name == CL_PLATFORM_EXTENSIONS) return answer_text("cl_khr_icd", value, size);
    return answer_text(name == CL_PLATFORM_VERSION ? "OpenCL 1.1" : "Mock", value, size);
}

cl_int device_info(cl_device_id device, cl_device_info name, std::size_t /*room*/, void* value, std::size_t* size) {
    const cl_ulong number = name == CL_DEVICE_TYPE ? CL_DEVICE_TYPE_GPU : 1U << 30U;
    if (name == CL_DEVICE_TYPE || name == CL_DEVICE_GLOBAL_MEM_SIZE || name == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        return answer(&number, sizeof(number), value, size);
    if (name == CL_DEVICE_PLATFORM) return answer(&device, sizeof(cl_platform_id), value, size);
    return answer_text(name == CL_DEVICE_NAME ? "Old GPU" : "OpenCL 1.1", value, size);
}

std::string& latest_source() {
    return object<Object*>()->source;
}

cl_int build() {
    if (latest_source().find(std::getenv("MOCK_GPU_REFUSES")) == std::string::npos) return CL_SUCCESS;
    std::puts("refused");
    return CL_BUILD_PROGRAM_FAILURE;
}

const cl_icd_dispatch* dispatch_table() {
    static cl_icd_dispatch table{};
    table.clGetPlatformInfo = platform_info;
    table.clGetDeviceInfo = device_info;
    table.clGetDeviceIDs = [](auto, auto, auto, cl_device_id* devices, cl_uint* count) {
        return list_one(devices, count);
    };
    table.clCreateContext = [](auto...) { return object<cl_context>(); };
    table.clCreateProgramWithSource = [](auto, auto, const char** texts, auto, auto) {
        latest_source() = *texts;
        return object<cl_program>();
    };
    table.clBuildProgram = [](auto...) { return build(); };
    table.clGetProgramBuildInfo = [](auto, auto, auto, auto, void* value, std::size_t* size) {
        return answer_text("this is not OpenCL C 1.1", value, size);
    };
    table.clGetProgramInfo = [](auto...) { return CL_INVALID_VALUE; };
    table.clCreateCommandQueue = [](auto, auto, auto, cl_int* status) {
        *status = CL_OUT_OF_RESOURCES;
        return cl_command_queue{};
    };
    table.clReleaseProgram = [](auto) { return CL_SUCCESS; };
    table.clReleaseContext = [](auto) { return CL_SUCCESS; };
    return &table;
}

cl_int list_platforms(cl_uint /*room*/, cl_platform_id* platforms, cl_uint* count) {
    return list_one(platforms, count);
}

}  // namespace

extern "C" void* clGetExtensionFunctionAddress(const char* name) {
    if (std::strcmp(name, "clGetPlatformInfo") == 0) return reinterpret_cast<void*>(platform_info);
    return std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? reinterpret_cast<void*>(list_platforms) : nullptr;
}
