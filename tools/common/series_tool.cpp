#include "common/series_tool.hpp"

#include <fmt/core.h>

#include "mapbake/core/text.hpp"
#include "mapbake/platform/process.hpp"

namespace mapbake::tools {

SeriesTool::SeriesTool(Tool& tool, std::string noun) : tool_(tool), noun_(std::move(noun)) {
    tool.text("--shard", "K/N", shard_, "Do only the Kth of N shares of the work, counting from 1");
    tool.add_force();
    tool.add_device();
    tool.add_compression();
}

SeriesOptions SeriesTool::options() {
    SeriesOptions options{parse_shard(shard_), tool_.compression(), MAPBAKE_VERSION};
    start_ = std::chrono::steady_clock::now();
    if (platform::is_error_stream_a_terminal() && !tool_.was_given("--quiet"))
        options.progress = [this](std::int64_t done, std::int64_t all) { show(done, all); };
    return options;
}

void SeriesTool::show(std::int64_t done, std::int64_t all) {
    constexpr std::int64_t bar_width = 24;
    const auto now = std::chrono::steady_clock::now();
    if (done < all && now - last_shown_ < std::chrono::milliseconds(100)) return;
    last_shown_ = now;
    const auto left = std::chrono::duration_cast<std::chrono::seconds>((now - start_) * (all - done) / done).count();
    const std::string line = fmt::format("[{:<{}}] {} of {}, {}:{:02} left", std::string(bar_width * done / all, '#'),
                                         bar_width, done, counted(all, noun_), left / 60, left % 60);
    // The cursor waits at the line's start, so that an error would write over it.
    fmt::print(stderr, "{:<{}}\r", line, std::max(std::exchange(shown_width_, line.size()), line.size()));
}

void SeriesTool::clear() {
    if (shown_width_ > 0) fmt::print(stderr, "{}\r", std::string(std::exchange(shown_width_, 0), ' '));
}

void SeriesTool::settle_warnings() {
    if (!tool_.diagnostics.warnings().empty()) clear();
    tool_.settle_warnings();
}

void SeriesTool::report(const SeriesTally& tally) {
    clear();
    if (tally.kept > 0)
        tool_.reporter.note(
            fmt::format("wrote {}, and kept {} from an earlier run", counted(tally.written, noun_), tally.kept));
}

}  // namespace mapbake::tools
