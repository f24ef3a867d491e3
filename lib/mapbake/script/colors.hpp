#pragma once

#include <map>
#include <optional>
#include <string>

#include "mapbake/core/color.hpp"
#include "mapbake/script/node.hpp"

namespace mapbake::script {

/// How a game reads colours.
struct ColorRules {
    /// Three numbers that are all at most 1 are fractions. Older games also need a decimal point in one of them.
    bool fractions_need_point = false;
    std::map<std::string, Rgb, std::less<>> named;
};

/// The colour that `item` holds: `{ r g b }`, `rgb`, `hsv`, `hsv360` or `hex { }`, or a name. Channels are clamped.
/// Nothing if it is none of those.
std::optional<Rgb> read_color(const Node& item, const ColorRules& rules);

}  // namespace mapbake::script
