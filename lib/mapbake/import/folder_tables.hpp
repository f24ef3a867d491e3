#pragma once

#include <optional>

#include "mapbake/core/path.hpp"

namespace mapbake {

struct FolderTables {
    std::optional<Path> provinces;
    std::optional<Path> countries;
};

/// The tables that a plain source in `folder` would have, in whichever spelling. Looking makes no input of the folder.
FolderTables find_folder_tables(const Path& folder);

}  // namespace mapbake
