#include "mapbake/world/reader/hierarchy.hpp"

#include <fmt/core.h>

#include <unordered_map>

namespace mapbake {

void join_group(GameReader& reader, ProvinceIndex province, std::string_view attribute, std::string_view group,
                const Origin& origin) {
    if (const std::string_view old = reader.builder.get(province, attribute); !old.empty() && old != group) {
        const bool is_grouping = attribute == reader.game.rules.grouping;
        reader.diagnostics.warn(is_grouping ? "several-groups" : "several-values", origin.locate(),
                                fmt::format("province {} has the {} {} already; {} counts",
                                            reader.builder.world().provinces[province].key, attribute, old, group));
    }
    reader.builder.set(province, attribute, group, origin);
}

void read_level(GameReader& reader, std::span<const Entry> groups, const Level& level) {
    // The group that each value of the level below ends up in.
    std::unordered_map<std::string_view, std::pair<std::string_view, Item>> parents;
    for (const Entry& group : groups) {
        if (group.key == level.except) continue;
        bool has_members = false;
        const auto add_members = [&](Item members) {
            has_members = has_members || members->descendants > 0;
            if (level.below.empty()) {
                return reader.for_each_province(members, [&](ProvinceIndex province, const Origin& origin) {
                    join_group(reader, province, level.attribute, group.key, origin);
                });
            }
            for (const script::Node& member : *members.node) {
                if (member.is_bare() && !member.value.empty()) parents[member.value] = {group.key, members.at(&member)};
            }
        };
        if (level.list.empty()) {
            for (const Item& part : group.parts) add_members(part);
        } else {
            group.for_each(add_members, level.list);
        }
        if (!has_members) continue;
        reader.builder.attribute(level.attribute).categories[std::string(group.key)];
        reader.read_color(level.attribute, group.key, group.find(level.color_key));
    }
    if (parents.empty()) return;
    for (ProvinceIndex province = 0; province < reader.builder.world().provinces.size(); ++province) {
        const auto parent = parents.find(reader.builder.get(province, level.below));
        if (parent != parents.end())
            reader.builder.set(province, level.attribute, parent->second.first, parent->second.second.origin());
    }
}

void read_level(GameReader& reader, std::string_view path, const Level& level) {
    if (level.attribute == reader.game.rules.grouping) reader.groups_depend_on(path);
    reader.builder.attribute(level.attribute);
    read_level(reader, read_entries(reader, path, Repeat::adds), level);
}

}  // namespace mapbake
