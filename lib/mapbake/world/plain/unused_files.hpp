#pragma once

#include <vector>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/world/reading.hpp"

namespace mapbake {

/// Warns of those of `files`, from a source's folder, that are neither part of it nor joined, and look as if they were
/// meant to be: tables, and rivers or heights under another name. A table that is called as another picture is that
/// picture's.
void warn_of_unused_files(const PlainSource& source, const std::vector<Path>& files, const ReadOptions& options,
                          Diagnostics& diagnostics);

/// Also through links.
bool is_same_file(const Path& a, const Path& b);

}  // namespace mapbake
