#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "mapbake/folder/journal.hpp"
#include "mapbake/platform/files.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

/// The sources of each bake from whose folder a run has read a file: the images that its world.json names, the
/// tables beside them, and all that its journal lists. It suits `OutputSet` as `is_protected`.
class RecordedSources {
public:
    /// `storage` must outlive this.
    explicit RecordedSources(const Storage& storage) : storage_(&storage) {}

    /// Whether the file at `path` is one of them, under any name.
    bool operator()(const Path& path);
    /// Adds the sources of the bake that is now in `folder`.
    void add_journal(const Journal& journal, const Path& folder);

private:
    void add_bake(const Path& folder);

    const Storage* storage_;
    std::size_t uses_seen_ = 0;
    std::set<Path> folders_;
    /// By extension. A game has thousands of scripts, and those are looked up only for an output that could be one.
    std::map<std::string, std::vector<Path>> pending_;
    std::set<platform::FileId> ids_;
};

}  // namespace mapbake
