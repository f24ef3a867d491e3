#include "mapbake/model/world.hpp"

#include <algorithm>

#include "mapbake/core/limits.hpp"

namespace mapbake {

const Attribute* World::find_attribute(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

const Categories& World::categories_of(const Attribute& attribute) const {
    return is_country_attribute(attribute.name) ? countries : attribute.categories;
}

std::uint32_t World::highest_id() const {
    return provinces.empty() ? 0 : std::ranges::max_element(provinces, {}, &Province::id)->id;
}

std::uint32_t World::black_id() const {
    return is_black_wasteland && highest_id() < limits::province_id ? highest_id() + 1 : 0;
}

ProvincesById::ProvincesById(const World& world) : provinces_(world.provinces) {
    for (std::size_t index = 0; index < provinces_.size(); ++index)
        numbers_.set(provinces_[index].id, static_cast<std::uint32_t>(index + 1));
}

bool is_province_field(std::string_view name) {
    return name == "id" || name == "key" || name == "name" || name == "color" || name == "kind";
}

}  // namespace mapbake
