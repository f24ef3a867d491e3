#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mapbake {

/// A change to a text: the bytes from `begin` up to `end` become `text`.
struct Splice {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;

    bool operator==(const Splice&) const = default;
};

/// `splices` must be in order, and must not overlap.
inline std::string spliced(std::string_view text, const std::vector<Splice>& splices) {
    std::string result;
    std::size_t at = 0;
    for (const Splice& splice : splices) {
        result.append(text.substr(at, splice.begin - at)).append(splice.text);
        at = splice.end;
    }
    return result.append(text.substr(at));
}

/// What a line that is added to `text` should end with.
inline std::string line_end_of(std::string_view text) {
    if (text.find("\r\n") != std::string_view::npos) return "\r\n";
    return text.find('\n') == std::string_view::npos && text.find('\r') != std::string_view::npos ? "\r" : "\n";
}

/// What must follow `text` before another line can.
inline std::string missing_line_end(std::string_view text) {
    return text.empty() || text.ends_with('\n') || text.ends_with('\r') ? "" : line_end_of(text);
}

}  // namespace mapbake
