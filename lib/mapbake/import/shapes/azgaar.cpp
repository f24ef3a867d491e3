#include "mapbake/import/shapes/azgaar.hpp"

#include <algorithm>
#include <map>

namespace mapbake::shapes {
namespace {

using Records = std::map<std::string, std::map<std::string, std::string, std::less<>>>;

/// The `keys` of each object in a list, by its number. Unused places in the lists hold 0.
Records read_records(const JsonValue& pack, std::string_view list, std::initializer_list<std::string_view> keys) {
    Records records;
    const auto items = pack.find(list);
    if (!items) return records;
    items->for_each_item([&](const JsonValue& item) {
        if (!item.is_object() || !item.find("i") || item["i"].text() == "0") return;
        for (const std::string_view key : keys) {
            if (const auto value = item.find(key)) records[item["i"].text()].emplace(key, value->text());
        }
    });
    return records;
}

Records read_biomes(const JsonValue& root) {
    Records records;
    const auto biomes = root.find("biomesData");
    for (const std::string_view key : {"name", "color"}) {
        const auto values = biomes && biomes->is_object() ? biomes->find(key) : std::nullopt;
        int number = 0;
        if (values)
            values->for_each_item(
                [&](const JsonValue& value) { records[std::to_string(number++)].emplace(key, value.text()); });
    }
    return records;
}

class CellReader {
public:
    CellReader(const JsonValue& root, const JsonValue& pack)
        : bodies_(read_records(pack, "features", {"type"})),
          burgs_(read_records(pack, "burgs", {"name"})),
          states_(read_records(pack, "states", {"name", "color"})),
          provinces_(read_records(pack, "provinces", {"name"})),
          cultures_(read_records(pack, "cultures", {"name", "color"})),
          religions_(read_records(pack, "religions", {"name", "color"})),
          biomes_(read_biomes(root)) {
        pack["vertices"].for_each_item([&](const JsonValue& vertex) {
            std::vector<double> place;
            vertex["p"].for_each_item([&](const JsonValue& number) { place.push_back(number.number()); });
            if (place.size() != 2) vertex["p"].fail("must have two numbers");
            // A cell on the rim may reach far beyond the map.
            const auto within = [&](double value, std::string_view side) {
                const auto size = root["info"].find(side);
                return size ? std::clamp(value, 0.0, std::clamp(size->number(), 1.0, 1e9))
                            : std::clamp(value, -1e9, 1e9);
            };
            vertices_.push_back({within(place[0], "width"), within(place[1], "height")});
        });
    }

    [[nodiscard]] Feature read(const JsonValue& cell) const {
        std::vector<int> corners;
        cell["v"].integers(corners, 0, static_cast<int>(vertices_.size()) - 1);
        if (corners.empty()) cell["v"].fail("is empty");
        Feature feature{{Polygon(1)}};
        for (const int corner : corners) feature.polygons[0][0].push_back(vertices_[corner]);
        const auto add = [&](std::string_view name, const std::string& value) {
            if (!value.empty()) feature.properties.push_back({std::string(name), value});
        };
        const auto own = [&](std::string_view key) { return cell.find(key) ? cell[key].text() : ""; };
        const auto linked = [&](const Records& records, std::string_view link, std::string_view key) {
            const auto record = records.find(own(link));
            return record != records.end() && record->second.contains(key) ? record->second.find(key)->second : "";
        };
        add("id", own("i"));
        add("name", linked(burgs_, "burg", "name"));
        add("type", linked(bodies_, "f", "type"));
        add("height", own("h"));
        add("pop", own("pop"));
        add("state", own("state"));
        add("state_name", linked(states_, "state", "name"));
        add("state_color", linked(states_, "state", "color"));
        add("province", own("province"));
        add("province_name", linked(provinces_, "province", "name"));
        for (const auto& [mode, records] :
             {std::pair("culture", &cultures_), std::pair("religion", &religions_), std::pair("biome", &biomes_)}) {
            add(mode, linked(*records, mode, "name"));
            add(std::string(mode) + "_color", linked(*records, mode, "color"));
        }
        return feature;
    }

private:
    Records bodies_;
    Records burgs_;
    Records states_;
    Records provinces_;
    Records cultures_;
    Records religions_;
    Records biomes_;
    std::vector<Vec> vertices_;
};

}  // namespace

bool is_azgaar_cell(const Feature& feature) {
    return std::ranges::none_of(std::array{"biome", "type", "state", "province", "culture", "neighbors"},
                                [&](std::string_view name) { return property_of(feature, name).empty(); });
}

bool is_azgaar_json(const JsonValue& root) {
    return root.is_object() && !root.find("type") && root.find("info") && (root.find("pack") || root.find("cells"));
}

Layer read_azgaar_json(const JsonValue& root) {
    const JsonValue pack = root[root.find("pack") ? "pack" : "cells"];
    if (!pack.is_object() || !pack.find("vertices"))
        root.fail("lacks the outlines of its cells: export the map as full JSON, or its cells as GeoJSON");
    const CellReader reader(root, pack);
    Layer layer{"cells"};
    pack["cells"].for_each_item([&](const JsonValue& cell) { layer.features.push_back(reader.read(cell)); });
    return layer;
}

}  // namespace mapbake::shapes
