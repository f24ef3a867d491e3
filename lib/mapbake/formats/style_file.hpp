#pragma once

#include <string>

#include "mapbake/model/style.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

/// A built-in style by its name, or else a TOML file. Throws InputError, located, for an unknown or bad setting.
Style load_style(const std::string& name_or_path, Storage& storage = Storage::unrecorded());

}  // namespace mapbake
