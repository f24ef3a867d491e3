#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "mapbake/io/deflate.hpp"

/// Jobs of many pictures, and their shares.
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
    /// Pictures that another version drew are drawn again.
    std::string version;
    /// Optional. It is told how many of this shard's pictures are done, by one thread at a time.
    std::function<void(std::int64_t done, std::int64_t all)> progress;
};

struct SeriesTally {
    std::int64_t written = 0;
    std::int64_t kept = 0;
};

}  // namespace mapbake
