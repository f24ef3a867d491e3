#pragma once

#include <span>
#include <string>
#include <vector>

#include "mapbake/storage/file_use.hpp"
#include "mapbake/storage/output_set.hpp"

namespace mapbake {

/// Adds a rule, for Make and Ninja, by which `targets` depend on the files that were read and the folders that were
/// listed. An input whose path one of them cannot read is named through a link in the user's cache folder. Throws
/// InputError for a path that is left and that Make cannot read.
void write_depfile(OutputSet& outputs, const Path& path, const std::vector<std::string>& targets,
                   std::span<const FileUse> uses);

/// Whether Make would find an input newer than `target`.
bool looks_stale(const Path& target, std::span<const FileUse> uses);

/// Call this after the commit. A target may have been kept, or lie in a folder that was read and that it has made
/// newer, and Make would never settle.
void date_targets(const std::vector<std::string>& targets);

}  // namespace mapbake
