#pragma once

#include <string_view>

namespace mapbake {

/// A file of engines/, embedded at build time. Empty if there is none of that name.
std::string_view engine_source(std::string_view file);

}  // namespace mapbake
