#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "mapbake/core/interruption.hpp"
#include "mapbake/platform/process.hpp"

namespace mapbake::platform {
namespace {

std::atomic<int> interrupt_delays = 0;
std::atomic<int> pending_signal = 0;

void on_interrupt(int signal) {
    pending_signal = signal;
    is_interrupted = true;
    if (interrupt_delays == 0) std::raise(signal);
}

void catch_once(int signal) {
    struct sigaction action {};
    // A shell starts its background jobs with Ctrl-C ignored.
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) return;
    action.sa_handler = on_interrupt;
    action.sa_flags = SA_RESETHAND;
    sigaction(signal, &action, nullptr);
}

}  // namespace

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool is_standard_output(const Path& path) {
    return path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

bool is_error_stream_a_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

std::optional<Path> cache_folder() {
    for (const auto& [variable, below] : {std::pair("MAPBAKE_CACHE", ""), std::pair("XDG_CACHE_HOME", "mapbake"),
                                          std::pair("HOME", ".cache/mapbake")}) {
        if (const Path folder = environment_variable(variable); !folder.empty()) return folder / below;
    }
    return std::nullopt;
}

Path executable_path() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

Path library_path() {
    Dl_info info{};
    const bool is_known = dladdr(&pending_signal, &info) != 0 && info.dli_fname != nullptr && *info.dli_fname == '/';
    return is_known ? Path(info.dli_fname) : executable_path();
}

void prepare_process() {
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) catch_once(signal);
    // PoCL would compile each kernel twice: for any size of work group, and again for ours, which is no faster.
    setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 0);
#ifdef __GLIBC__
    // By default each large block goes back to the system when it is freed, and must be faulted in again.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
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

InterruptDelay::InterruptDelay() {
    ++interrupt_delays;
}

InterruptDelay::~InterruptDelay() {
    --interrupt_delays;
}

void exit_if_interrupted() {
    if (pending_signal != 0) std::raise(pending_signal);
}

}  // namespace mapbake::platform
