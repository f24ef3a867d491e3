#include "mapbake/model/map_data.hpp"

#include <algorithm>

namespace mapbake {

MapData::MapData(const Borders& traced, const World& described, const Palette& colors, std::string_view mode)
    : borders(traced),
      world(described),
      palette(colors),
      provinces_(described),
      attribute_(described.find_attribute(mode)) {}

const std::vector<std::uint32_t>& MapData::representatives() const {
    std::call_once(representatives_found_, [&] {
        representatives_.resize(std::ranges::max(palette, {}, &PaletteEntry::region).region + 1);
        for (std::size_t index = 0; index < world.provinces.size(); ++index) {
            const std::uint32_t id = world.provinces[index].id;
            std::uint32_t& member = representatives_[palette[id].region];
            const bool is_better =
                member == 0 || (palette[member].kind != Kind::land && palette[id].kind == Kind::land);
            if (is_better && (attribute_ == nullptr || !attribute_->values[index].empty())) member = id;
        }
    });
    return representatives_;
}

std::string_view MapData::owner_of(std::uint32_t id) const {
    const std::uint32_t number = provinces_.number_of(id);
    return number == 0 ? std::string_view() : world.owners()[number - 1];
}

MapData::RegionName MapData::region_of(std::uint32_t id) const {
    const std::uint32_t number = provinces_.number_of(id);
    if (number == 0 || palette[id].region == 0) return {};
    if (attribute_ == nullptr) return {province(id)->key, province(id)->name};
    const std::string& key = attribute_->values[number - 1];
    const Categories& categories = world.categories_of(*attribute_);
    const auto category = categories.find(key);
    return {key, category == categories.end() ? key : category->second.name};
}

}  // namespace mapbake
