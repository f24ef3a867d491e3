#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "mapbake/io/deflate.hpp"
#include "mapbake/io/file.hpp"

/// Jobs of many pictures. Each picture notes a fingerprint of what it shows, so a job that is run again writes only
/// those that are missing or out of date, and no two shards need to know of each other.
namespace mapbake {

/// One of `count` shares of a job, numbered from 1.
struct Shard {
    int number = 1;
    int count = 1;
};

/// Reads `K/N`. Throws UsageError.
Shard parse_shard(std::string_view text);

struct SeriesOptions {
    Shard shard;
    Compression compression = Compression::fast;
    /// Whether to replace files that no such job wrote.
    bool is_forced = false;
    /// Pictures that another version drew are drawn again.
    std::string version;
    /// Optional. It is told how many of this shard's pictures are done, by one thread at a time.
    std::function<void(std::int64_t done, std::int64_t all)> progress;
};

struct SeriesTally {
    std::int64_t written = 0;
    std::int64_t kept = 0;
};

/// The note in which a picture keeps its fingerprint.
constexpr const char* drawn_note = "drawn";

/// The fingerprint of the picture at `path`; empty if it is missing or damaged. Throws UsageError if it is somebody
/// else's, unless the job is forced.
std::string drawn_at(const Path& path, const SeriesOptions& options);

/// Throws likewise if there is a file at `path` that does not start with `start`.
void claim_text_file(const Path& path, std::string_view start, const SeriesOptions& options);

/// Removes the picture at `path`, if such a job wrote it.
void remove_if_ours(const Path& path);

}  // namespace mapbake
