#pragma once

#include <string>
#include <string_view>

#include "mapbake/core/error.hpp"

namespace mapbake {

/// Where `text`, the content of `file`, stops being JSON. The fast parser does not say.
Location locate_json_error(const std::string& file, std::string_view text);

}  // namespace mapbake
