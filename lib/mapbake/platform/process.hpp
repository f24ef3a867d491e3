#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapbake/core/path.hpp"

/// The running program and its surroundings.
namespace mapbake::platform {

/// Empty if it is not set.
std::string environment_variable(const char* name);
bool is_error_stream_a_terminal();
/// Whether `path` is the system's name for it, such as /dev/stdout, which leads on to any file that it was sent to.
bool is_standard_output(const Path& path);
/// Where mapbake keeps what it can make again, if the user has such a place. It may not exist yet.
std::optional<Path> cache_folder();

Path executable_path();
/// The program or the shared library that holds mapbake's code.
Path library_path();

/// For a tool's `main`, before any thread starts. It makes a file-size limit an error and not a death, lets freed
/// memory be reused, spares PoCL half its compiling, and enables `InterruptDelay`.
void prepare_process();

/// Replaces this process with `arguments[0]`, which is looked up on the PATH if it has no slash.
/// Returns only if there is no such program.
void replace_process(std::vector<std::string> arguments);

/// While one of these lives, a first Ctrl-C or request to terminate does not end the process, but sets
/// `is_interrupted`.
class InterruptDelay {
public:
    InterruptDelay();
    InterruptDelay(const InterruptDelay&) = delete;
    InterruptDelay& operator=(const InterruptDelay&) = delete;
    ~InterruptDelay();
};

/// Ends the process as a delayed interruption would have, if there was one.
void exit_if_interrupted();

}  // namespace mapbake::platform
