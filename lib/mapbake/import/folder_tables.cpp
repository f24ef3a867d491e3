#include "mapbake/import/folder_tables.hpp"

#include "mapbake/world/plain/plain_source.hpp"

namespace mapbake {

FolderTables find_folder_tables(const Path& folder) {
    Storage& disk = Storage::unrecorded();
    if (disk.type_of(folder) != FileType::folder) return {};
    Diagnostics unheeded;
    GameFiles files({folder}, disk, unheeded);
    auto countries = files.find("countries.csv");
    if (!countries) countries = files.find("countries.tsv");
    return {find_province_table(files), countries ? std::optional(countries->path) : std::nullopt};
}

}  // namespace mapbake
