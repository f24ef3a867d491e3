#pragma once

/// The structs and constants that kernels share with the code that runs them.
namespace mapbake::kernels {
#include "kernels/parameters.h"
}  // namespace mapbake::kernels
