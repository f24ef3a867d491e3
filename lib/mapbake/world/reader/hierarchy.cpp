#include "mapbake/world/reader/hierarchy.hpp"

#include <fmt/core.h>

#include <unordered_map>

namespace mapbake {

using script::Document;
using script::Node;

void read_level(GameReader& reader, std::string_view path, const Level& level) {
    std::unordered_map<std::string, std::vector<ProvinceIndex>> provinces_below;
    if (!level.below.empty()) {
        const auto& values = reader.builder.attribute(level.below).values;
        for (ProvinceIndex province = 0; province < values.size(); ++province)
            provinces_below[values[province]].push_back(province);
    }
    Attribute& attribute = reader.builder.attribute(level.attribute);
    reader.for_each_item(path, [&](const Document& document, const Node& group) {
        const Node* members = level.list.empty() ? &group : group.find(level.list);
        if (members == nullptr || members->descendants == 0 || group.is(level.except)) return;
        attribute.categories[std::string(group.key)].color = reader.color_in(document, group);
        const auto join = [&](ProvinceIndex province, const Origin& origin) {
            const bool is_taken = province < attribute.values.size() && !attribute.values[province].empty();
            if (!is_taken) return reader.builder.set(province, level.attribute, group.key, origin);
            if (attribute.values[province] == group.key || !level.below.empty()) return;
            reader.diagnostics.warn(
                "several-groups", origin.locate(),
                fmt::format("province {} is already in the {} {}", reader.builder.world().provinces[province].key,
                            level.attribute, attribute.values[province]));
        };
        if (level.below.empty()) return reader.for_each_province(document, *members, join);
        for (const Node& member : *members) {
            if (!member.is_bare() || member.value.empty()) continue;
            for (const ProvinceIndex province : provinces_below[std::string(member.value)])
                join(province, Origin(document, member));
        }
    });
}

}  // namespace mapbake
