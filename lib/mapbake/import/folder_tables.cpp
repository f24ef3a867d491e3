#include "mapbake/import/folder_tables.hpp"

#include "mapbake/world/plain/plain_files.hpp"

namespace mapbake {

FolderTables find_folder_tables(const Path& folder) {
    const PlainSource files = plain_files_in(folder);
    return {files.provinces, files.countries};
}

}  // namespace mapbake
