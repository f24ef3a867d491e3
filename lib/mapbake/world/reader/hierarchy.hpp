#pragma once

#include <string_view>

#include "mapbake/world/reader/game_reader.hpp"

namespace mapbake {

/// One level of a hierarchy, in script of the form `group = { members }` or `group = { list = { members } }`.
struct Level {
    std::string_view attribute;
    /// The key of the members' block, or nothing if they stand directly in the group.
    std::string_view list;
    /// The attribute of the level below, whose values the members are; or nothing if they are provinces.
    std::string_view below;
    /// A key in the same file that is no group.
    std::string_view except;
};

/// Reads the groups in the script or folder at `path`, and gives each province its group. Read lower levels first.
/// A member of several groups stays in the first, with a warning.
void read_level(GameReader& reader, std::string_view path, const Level& level);

}  // namespace mapbake
