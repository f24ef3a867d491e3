#include "mapbake/model/world.hpp"

#include <algorithm>
#include <unordered_map>

#include "mapbake/core/limits.hpp"

namespace mapbake {
namespace {

/// Each country's topmost overlord, or itself.
std::unordered_map<std::string_view, std::string_view> realms_of(const Categories& countries) {
    std::unordered_map<std::string_view, std::string_view> realms;
    for (const auto& country : countries) {
        std::vector<std::string_view> chain;
        std::string_view tag = country.first;
        while (realms.try_emplace(tag, tag).second) {
            chain.push_back(tag);
            const auto known = countries.find(tag);
            if (known != countries.end() && !known->second.overlord.empty()) tag = known->second.overlord;
        }
        // The climb ended at a country whose realm is known, or came back to one of its own.
        const auto end = std::ranges::find(chain, tag);
        for (auto subject = chain.begin(); subject != end; ++subject) realms[*subject] = realms[tag];
    }
    return realms;
}

}  // namespace

const Attribute* World::find_attribute(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    if (found != attributes.end()) return &*found;
    return name == realm_attribute ? &attributes.front() : nullptr;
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

void add_realms(World& world) {
    if (std::ranges::all_of(world.countries, [](const auto& country) { return country.second.overlord.empty(); }))
        return;
    auto realm = std::ranges::find(world.attributes, realm_attribute, &Attribute::name);
    if (realm == world.attributes.end()) realm = world.attributes.insert(realm, {.name = std::string(realm_attribute)});
    realm->values.resize(world.provinces.size());
    // With every country listed, each has the region number that it has as an owner.
    for (const auto& [tag, country] : world.countries)
        realm->categories.try_emplace(tag, Category{country.name, country.color});
    const auto realms = realms_of(world.countries);
    for (std::size_t index = 0; index < world.provinces.size(); ++index) {
        const auto top = realms.find(world.owners()[index]);
        if (top != realms.end() && realm->values[index].empty()) realm->values[index] = top->second;
    }
}

bool is_province_field(std::string_view name) {
    return name == "id" || name == "key" || name == "name" || name == "color" || name == "kind";
}

}  // namespace mapbake
