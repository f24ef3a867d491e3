#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace mapbake {

/// What the file system says of a file or folder without opening it. Times are nanoseconds since 1970.
struct FileStamp {
    std::int64_t size = 0;
    std::int64_t serial = 0;
    std::int64_t modified = 0;
    /// When anything about it last changed. Unlike `modified`, no program can set this back.
    std::int64_t changed = 0;
};

/// Follows links. Nothing if there is no such path.
std::optional<FileStamp> stamp_of(const std::string& path);

/// Dates `path` to now, if it can, by the file system's clock. The program's clock runs ahead of that by up to a tick,
/// and would make the file look newer than one that is made from it at once.
void touch(const std::string& path);

}  // namespace mapbake
