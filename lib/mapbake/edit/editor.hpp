#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mapbake/edit/changes.hpp"
#include "mapbake/world/reading.hpp"

/// What the editors of scripts and of tables have in common.
namespace mapbake {

/// What should hold after an edit. It names only provinces that exist, and only values that differ from the world's.
struct Wishes {
    std::map<ProvinceIndex, std::string> owners;
    std::map<std::string, Rgb> colors;
    /// The owners change from this day on. Without it, the facts that decide them now are changed.
    std::optional<Date> since;
    /// The folder to write, if the sources are to stay as they are.
    std::optional<Path> new_mod;
    /// As in `ReadOptions`.
    std::string encoding;
};

/// A file of a lower source is never changed: the last source, or the new mod, gets a changed copy of it.
std::vector<FileChange> edit_scripts(const Reading& reading, const Wishes& wishes, Storage& storage);

/// A new mod gets a copy of the whole plain source.
std::vector<FileChange> edit_tables(const Reading& reading, const Wishes& wishes, Storage& storage);

/// Where a changed `file` is written. `file` may also be a path within the layers, for one that does not exist yet.
std::string destination_of(const Reading& reading, const Wishes& wishes, const std::string& file);

}  // namespace mapbake
