#pragma once

#include <chrono>
#include <string>

#include "common/tool.hpp"
#include "mapbake/series/shard.hpp"

namespace mapbake::tools {

/// What the tools that write many pictures share: --shard, and a line of progress while standard error is a terminal.
class SeriesTool {
public:
    /// `noun` is what one picture is called.
    SeriesTool(Tool& tool, std::string noun);
    SeriesTool(const SeriesTool&) = delete;
    SeriesTool& operator=(const SeriesTool&) = delete;

    [[nodiscard]] SeriesOptions options();
    /// Prints the warnings so far, clear of the line of progress.
    void settle_warnings();
    void report(const SeriesTally& tally);

private:
    void show(std::int64_t done, std::int64_t all);
    void clear();

    Tool& tool_;
    std::string noun_;
    std::string shard_ = "1/1";
    std::chrono::steady_clock::time_point start_;
    std::chrono::steady_clock::time_point last_shown_;
    std::size_t shown_width_ = 0;
};

}  // namespace mapbake::tools
