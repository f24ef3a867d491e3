#pragma once

#include <string>
#include <vector>

#include "mapbake/world/reading.hpp"

/// What an edit does where the sources' files are symbolic links.
namespace mapbake {

/// The file to replace so that `destination` changes. A link is followed, unless it leads to a file of a lower source,
/// or to one that was also read under another name: then the link itself is replaced. Throws InputError if the folder
/// of `destination` is a link into a lower source.
Path file_to_replace(const Reading& reading, const std::string& destination, const Storage& storage);

/// The names that were read, and that change when `file` is replaced.
std::vector<std::string> names_leading_to(const Path& file, const Storage& storage);

}  // namespace mapbake
