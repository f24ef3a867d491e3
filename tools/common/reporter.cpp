#include "common/reporter.hpp"

#include <fmt/core.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <algorithm>
#include <map>
#include <vector>

#include "mapbake/core/shell_words.hpp"
#include "mapbake/io/encoding.hpp"
#include "mapbake/platform/process.hpp"

namespace mapbake::tools {
namespace {

spdlog::color_mode color_mode() {
    return platform::environment_variable("NO_COLOR").empty() ? spdlog::color_mode::automatic
                                                              : spdlog::color_mode::never;
}

}  // namespace

std::string printable(std::string_view text) {
    std::string clean = decode_text(text, Encoding::utf8);
    std::ranges::replace_if(
        clean, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7F; }, '?');
    return clean;
}

Reporter::Reporter(std::string tool)
    : tool_(std::move(tool)),
      advice_{{"bare-drawing",
               "--as-is takes each colour as a province, or find the real ones with: mapbake import {} -o my-map"},
              {"drawn-picture", "clean it with: mapbake import {} -o my-map"},
              {"file-in-the-way", "choose another -o, or give --force"},
              {"folder-not-empty", "choose another -o, or give --force"},
              {"ids-too-small", "give --crop, or more --width"},
              {"meshes-too-large", "trace with a --tolerance"},
              {"missing-glyph", "name another with --font"},
              {"opencl-failed", "--device host needs no OpenCL"},
              {"partial-mod", "or check it with --partial"},
              {"picture-format", "read it with: mapbake import {} -o my-map"},
              {"unknown-game", "--game does that"}} {
    auto sink = std::make_shared<spdlog::sinks::stderr_color_sink_mt>(color_mode());
    sink->set_color(spdlog::level::info, "");
    log_ = std::make_shared<spdlog::logger>(tool_, std::move(sink));
    log_->set_pattern("%^%v%$");
}

void Reporter::set_verbosity(Verbosity verbosity) {
    verbosity_ = verbosity;
}

std::string Reporter::format(const Location& where, std::string_view severity, std::string_view message) const {
    return printable(fmt::format("{}: {}: {}", where.file.empty() ? tool_ : to_string(where), severity, message));
}

std::string Reporter::with_advice(const Location& where, std::string_view message, std::string_view code) const {
    const auto advice = advice_.find(code);
    if (advice == advice_.end()) return std::string(message);
    return fmt::format("{}; {}", message, fmt::format(fmt::runtime(advice->second), path_argument(where.file)));
}

void Reporter::error(const Location& where, std::string_view message) {
    log_->error(format(where, "error", message));
}

void Reporter::warnings(std::span<const Warning> warnings, bool as_errors, std::size_t shown_of_each_code) {
    if (verbosity_ == Verbosity::quiet && !as_errors) return;
    std::vector<std::string_view> codes;
    std::map<std::string_view, std::vector<const Warning*>> groups;
    for (const Warning& warning : warnings) {
        auto& group = groups[warning.code];
        if (group.empty()) codes.push_back(warning.code);
        group.push_back(&warning);
    }
    for (const std::string_view code : codes) {
        const auto& group = groups[code];
        // An image's undefined colours are each worth a line, until they are clearly the work of a soft brush.
        const std::size_t limit = code == "undefined-color" ? 4 * shown_of_each_code : shown_of_each_code;
        const std::size_t shown = verbosity_ == Verbosity::verbose || group.size() <= limit + 1 ? group.size() : limit;
        for (const Warning* warning : std::span(group).first(shown)) {
            log_->log(as_errors ? spdlog::level::err : spdlog::level::warn,
                      format(warning->where, as_errors ? "error" : "warning",
                             fmt::format("{} [{}]", with_advice(warning->where, warning->message, code), code)));
        }
        if (shown < group.size())
            log_->info(
                format({}, "note", fmt::format("{} more of [{}]; --verbose lists them", group.size() - shown, code)));
    }
}

void Reporter::note(std::string_view message) {
    if (verbosity_ != Verbosity::quiet) log_->info(format({}, "note", message));
}

void Reporter::detail(std::string_view message) {
    if (verbosity_ == Verbosity::verbose) note(message);
}

void Reporter::timing(std::string_view stage, double seconds) {
    log_->info(format({}, "timing", fmt::format("{} {:.2f} ms", stage, seconds * 1000)));
}

}  // namespace mapbake::tools
