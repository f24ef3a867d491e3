#pragma once

#include "mapbake/storage/output_folder.hpp"

namespace mapbake {

/// For writing into a bake folder. Its files are known by the folder's record, or else by what they hold, so that one
/// from any release, or one whose hidden files were lost, is still mapbake's own. An edited file is made again.
FolderRules bake_folder_rules(bool is_forced);

}  // namespace mapbake
