#pragma once

#include <string_view>

#include "mapbake/world/reader/database.hpp"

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
    std::string_view color_key = "color";
};

/// Gives each province its group. Read lower levels first.
void read_level(GameReader& reader, std::span<const Entry> groups, const Level& level);
/// The same for the groups in the script or folder at `path`.
void read_level(GameReader& reader, std::string_view path, const Level& level);

/// Sets an attribute of which a province should be given one value only. A second one wins, with a warning.
void join_group(GameReader& reader, ProvinceIndex province, std::string_view attribute, std::string_view group,
                const Origin& origin);

}  // namespace mapbake
