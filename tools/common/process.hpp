#pragma once

#include <string>
#include <vector>

/// The tools' only code for one operating system.
namespace mapbake::tools {

/// Makes a file-size limit an error and not a death, and lets freed memory be reused.
void prepare_process();

/// Replaces this process with `arguments[0]`, which is looked up on the PATH if it has no slash.
/// Returns only if there is no such program.
void replace_process(std::vector<std::string> arguments);

}  // namespace mapbake::tools
