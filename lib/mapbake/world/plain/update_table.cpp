#include "mapbake/world/plain/update_table.hpp"

#include "mapbake/platform/files.hpp"
#include "mapbake/world/plain/plain_files.hpp"

namespace mapbake {
namespace {

Path table_to_replace(const Path& path) {
    if (!platform::is_link(path)) return path;
    const Path target = platform::real_path(path);
    const Path its_image = plain_files_in(target.parent_path()).image;
    const bool is_shared_map = platform::are_same_file(its_image, plain_files_in(path.parent_path()).image);
    return its_image.empty() || is_shared_map ? target : path;
}

}  // namespace

void update_table_file(OutputSet& outputs, const Path& path, const std::optional<TableFile>& old,
                       std::string_view text) {
    outputs.update(table_to_replace(path), old ? std::optional(old->bytes()) : std::nullopt,
                   old ? old->bytes_of(text) : std::string(text));
}

}  // namespace mapbake
