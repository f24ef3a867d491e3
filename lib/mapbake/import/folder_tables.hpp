#pragma once

#include <optional>

#include "mapbake/import/source_draft.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

struct FolderTables {
    std::optional<Path> provinces;
    std::optional<Path> countries;
};

/// The tables that a plain source in `folder` would have, in whichever spelling. Looking makes no input of the folder.
FolderTables find_folder_tables(const Path& folder);

/// The history, places and other optional files of the source in `home` that `folder` lacks. None if that source has a
/// table of provinces other than `table`.
std::vector<CarriedFile> read_files_to_carry(const Path& home, const Path& table, const Path& folder, Storage& storage);

}  // namespace mapbake
