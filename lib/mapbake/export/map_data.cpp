#include "mapbake/export/map_data.hpp"

#include <algorithm>
#include <map>

#include "mapbake/vector/dissolve.hpp"

namespace mapbake {

MapData::MapData(const Borders& traced, const World& described, const Palette& colors, std::string_view mode)
    : borders(traced),
      world(described),
      palette(colors),
      numbers_(province_numbers(described)),
      attribute_(described.find_attribute(mode)),
      first_members_(std::ranges::max(palette, {}, &PaletteEntry::region).region + 1) {
    for (std::size_t index = 0; index < world.provinces.size(); ++index) {
        const std::uint32_t id = world.provinces[index].id;
        std::uint32_t& member = first_members_[palette[id].region];
        const bool is_better = member == 0 || (palette[member].kind != Kind::land && palette[id].kind == Kind::land);
        if (is_better && (attribute_ == nullptr || !attribute_->values[index].empty())) member = id;
    }
}

const Province* MapData::province(std::uint32_t id) const {
    const std::uint32_t number = numbers_.get(id);
    return number == 0 ? nullptr : &world.provinces[number - 1];
}

std::string_view MapData::owner_of(std::uint32_t id) const {
    const std::uint32_t number = numbers_.get(id);
    return number == 0 ? std::string_view() : world.owners()[number - 1];
}

MapData::RegionName MapData::region_of(std::uint32_t id) const {
    const std::uint32_t number = numbers_.get(id);
    if (number == 0 || palette[id].region == 0) return {};
    if (attribute_ == nullptr) return {province(id)->key, province(id)->name};
    const std::string& key = attribute_->values[number - 1];
    const Categories& categories = world.categories_of(*attribute_);
    const auto category = categories.find(key);
    return {key, category == categories.end() ? key : category->second.name};
}

void MapData::describe_province(JsonWriter& json, std::uint32_t id) const {
    const Province* known = province(id);
    json.key("id").integer(id).key("key").string_or_null(known != nullptr ? known->key : "");
    json.key("name").string_or_null(known != nullptr ? known->name : "").key("kind").string(name_of(palette[id].kind));
    json.key("owner").string_or_null(owner_of(id)).key("fill").string(to_hex(palette[id].color));
}

void MapData::describe_region(JsonWriter& json, std::uint32_t id) const {
    const auto [key, name] = region_of(id);
    json.key("id")
        .integer(id)
        .key("region")
        .integer(palette[id].region)
        .key("key")
        .string_or_null(key)
        .key("name")
        .string_or_null(name);
    json.key("kind").string(name_of(palette[id].kind));
    json.key("owner").string_or_null(attribute_ != nullptr && attribute_->name == owner_attribute ? key : "");
    json.key("fill").string(to_hex(palette[id].color));
}

std::vector<Face> MapData::region_faces() const {
    // The key tells apart regions that share a number, and unclaimed pixels stay apart from unowned land.
    std::map<std::tuple<std::uint32_t, std::string_view, bool>, std::uint32_t> first_ids;
    return dissolve(borders, [&](std::uint32_t id) {
        return first_ids.try_emplace({palette[id].region_label(), region_of(id).key, id == 0}, id).first->second;
    });
}

}  // namespace mapbake
