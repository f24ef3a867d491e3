#pragma once

#include <string>
#include <vector>

/// The tools' only code for one operating system.
namespace mapbake::tools {

/// Makes a file-size limit an error and not a death, lets freed memory be reused, and spares PoCL half its compiling.
/// Call it before any thread starts.
void prepare_process();

/// Waits until no other process has locked the file or folder that is standard input, and locks it for as long as any
/// process keeps that stream open. Does nothing where the file system has no locks.
void lock_standard_input();

/// Replaces this process with `arguments[0]`, which is looked up on the PATH if it has no slash.
/// Returns only if there is no such program.
void replace_process(std::vector<std::string> arguments);

}  // namespace mapbake::tools
