#include <malloc.h>
#include <sys/file.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "common/process.hpp"

namespace mapbake::tools {

void prepare_process() {
    std::signal(SIGXFSZ, SIG_IGN);
    // PoCL would compile each kernel twice: for any size of work group, and again for ours, which is no faster.
    setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 0);
#ifdef __GLIBC__
    // By default each large block goes back to the system when it is freed, and must be faulted in again.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
}

void lock_standard_input() {
    flock(STDIN_FILENO, LOCK_EX);
}

void replace_process(std::vector<std::string> arguments) {
    // Large pages save a tenth of a tool's time in page faults, and glibc can be asked for them only from outside.
    setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1", 0);
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    execvp(pointers[0], pointers.data());
}

}  // namespace mapbake::tools
