#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

namespace mapbake {

// clang-format off
#define MAPBAKE_OPENCL_FUNCTIONS(X)                                                                          \
    X(GetPlatformIDs) X(GetPlatformInfo) X(GetDeviceIDs) X(GetDeviceInfo) X(CreateContext) X(ReleaseContext) \
    X(CreateProgramWithSource) X(CreateProgramWithBinary) X(BuildProgram) X(GetProgramInfo)                  \
    X(GetProgramBuildInfo) X(ReleaseProgram) X(CreateKernel) X(SetKernelArg) X(ReleaseKernel)                \
    X(CreateBuffer) X(EnqueueFillBuffer) X(EnqueueWriteBuffer) X(EnqueueReadBuffer) X(ReleaseMemObject)      \
    X(CreateCommandQueue) X(EnqueueNDRangeKernel) X(Finish) X(ReleaseCommandQueue)                           \
    X(WaitForEvents) X(GetEventProfilingInfo) X(ReleaseEvent)
// clang-format on

/// The functions of OpenCL that mapbake calls, each without its `cl`.
struct OpenClApi {
#define MAPBAKE_DECLARE(name) decltype(&cl##name) name = nullptr;  // NOLINT(bugprone-macro-parentheses): a declaration
    MAPBAKE_OPENCL_FUNCTIONS(MAPBAKE_DECLARE)
#undef MAPBAKE_DECLARE
};

/// Opens the Khronos ICD loader on the first call. Null on a machine without one, or with one older than OpenCL 1.2.
const OpenClApi* opencl_api();

}  // namespace mapbake
