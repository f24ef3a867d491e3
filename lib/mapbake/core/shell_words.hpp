#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "mapbake/core/text.hpp"

namespace mapbake {

/// `text` in single quotes, as sh, Bash and Zsh read them.
inline std::string shell_quoted(std::string_view text) {
    std::string quoted = "'";
    for (const char c : text) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
    return quoted + "'";
}

/// A path as one word of a command that is suggested to the user: quoted if need be, and never like an option.
inline std::string path_argument(const std::string& path) {
    const std::string word = path.starts_with('-') ? "./" + path : path;
    const auto is_plain = [](char c) {
        return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || static_cast<unsigned char>(c) > 127 ||
               std::string_view("+,-./:@_").find(c) != std::string_view::npos;
    };
    return std::ranges::all_of(word, is_plain) ? word : shell_quoted(word);
}

}  // namespace mapbake
