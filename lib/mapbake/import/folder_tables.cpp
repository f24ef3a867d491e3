#include "mapbake/import/folder_tables.hpp"

#include "mapbake/world/plain/file_roles.hpp"
#include "mapbake/world/plain/plain_files.hpp"

namespace mapbake {

FolderTables find_folder_tables(const Path& folder) {
    const PlainSource files = plain_files_in(folder);
    return {files.provinces, files.countries};
}

std::vector<CarriedFile> read_files_to_carry(const Path& home, const Path& table, const Path& folder,
                                             Storage& storage) {
    const PlainSource from = plain_files_in(home);
    const PlainSource to = plain_files_in(folder);
    std::vector<CarriedFile> files;
    if (from.provinces && from.provinces->filename() != table.filename()) return files;
    for (const FileRole& role : file_roles) {
        const std::optional<Path>& path = from.*role.file;
        const bool is_written = role.file == &PlainSource::provinces || role.file == &PlainSource::countries;
        if (is_written || !path || to.*role.file) continue;
        const auto file = storage.open(*path);
        std::string content(file->size(), '\0');
        file->read(0, {reinterpret_cast<std::uint8_t*>(content.data()), content.size()});
        files.push_back({path->filename().string(), std::move(content)});
    }
    return files;
}

}  // namespace mapbake
