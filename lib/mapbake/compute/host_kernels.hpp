#pragma once

/// host_kernels.cpp is compiled once for each set of vector instructions, and defines one of these tables each time.
/// This header holds plain data only: an inline function here could end up with instructions that the processor lacks.
namespace mapbake::host {

struct KernelEntry {
    const char* name;
    /// `arguments` points at each buffer, and then at the parameters.
    void (*run)(void* const* arguments, int columns, int first_row, int end_row);
};

struct KernelTable {
    const char* instructions;
    int lanes;
    int wide_lanes;
    const KernelEntry* first;
    const KernelEntry* last;
};

extern const KernelTable baseline_kernels;
#ifdef __x86_64__
extern const KernelTable sse4_kernels;
extern const KernelTable avx2_kernels;
extern const KernelTable avx512_kernels;
#endif

}  // namespace mapbake::host
