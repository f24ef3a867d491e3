#include "mapbake/folder/recorded_sources.hpp"

#include <utility>

#include "mapbake/core/error.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/folder/file_names.hpp"
#include "mapbake/folder/journal.hpp"
#include "mapbake/formats/world_json.hpp"

namespace mapbake {

bool RecordedSources::operator()(const Path& path) {
    for (const FileUse& use : storage_->uses(uses_seen_)) {
        ++uses_seen_;
        const std::string_view name = std::string_view(use.path).substr(use.path.find_last_of("/\\") + 1);
        if (use.kind != FileUse::Kind::read || !file_names::is_baked(name)) continue;
        const Path folder = platform::real_path(use.path).parent_path();
        if (folders_.insert(folder).second) add_bake(folder);
    }
    for (const Path& name : {path, platform::real_path(path)}) {
        for (const Path& source : std::exchange(pending_[to_lower(name.extension().string())], {}))
            ids_.insert(platform::status_of(source).id);
    }
    return ids_.contains(platform::status_of(path).id);
}

void RecordedSources::add_journal(const Journal& journal, const Path& folder) {
    const bool has_moved = !journal.folder.empty() && journal.folder != folder;
    for (const FileUse& use : journal.sources) {
        if (use.kind == FileUse::Kind::listed) continue;
        const Path source = Path(journal.working_folder) / use.path;
        auto& alike = pending_[to_lower(source.extension().string())];
        alike.push_back(source);
        // The sources may have moved with the folder.
        if (has_moved) alike.push_back(folder / source.lexically_normal().lexically_relative(journal.folder));
    }
}

void RecordedSources::add_bake(const Path& folder) {
    add_journal(load_journal(folder), folder);
    if (!Storage::unrecorded().exists(folder / file_names::world)) return;
    try {
        for (const auto& [role, image] : load_world_images(folder / file_names::world, Storage::unrecorded())) {
            ids_.insert(platform::status_of(image).id);
            // A chain of tools keeps no journal, so the tables are known only by lying there.
            for (const FolderEntry& entry : platform::list_folder(Path(image).parent_path())) {
                const std::string name = to_lower(entry.name);
                if (name.ends_with(".csv") || name.ends_with(".tsv"))
                    ids_.insert(platform::status_of(Path(image).parent_path() / entry.name).id);
            }
        }
    } catch (const InputError&) {
        return;  // whoever needs that world reports it
    }
}

}  // namespace mapbake
