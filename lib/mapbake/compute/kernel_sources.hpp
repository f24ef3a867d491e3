#pragma once

#include <string_view>

namespace mapbake {

/// The text of a file in kernels/, which cmake/EmbedKernels.cmake puts into the library. Empty if there is none.
std::string_view kernel_source(std::string_view file);

}  // namespace mapbake
