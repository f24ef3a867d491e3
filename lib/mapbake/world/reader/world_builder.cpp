#include "mapbake/world/reader/world_builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/limits.hpp"

namespace mapbake {

std::optional<ProvinceIndex> WorldBuilder::add_province(Province province, const Origin& origin) {
    if (find_id(province.id)) return std::nullopt;
    if (world_.provinces.size() == limits::provinces) {
        throw InputError(origin.locate(),
                         fmt::format("there are more than {} provinces, which is the limit", limits::provinces));
    }
    numbers_.set(province.id, static_cast<std::uint32_t>(world_.provinces.size() + 1));
    world_.provinces.push_back(std::move(province));
    return world_.provinces.size() - 1;
}

std::optional<ProvinceIndex> WorldBuilder::find_id(std::int64_t id) const {
    const std::uint32_t number = id > 0 && id <= limits::province_id ? numbers_.get(static_cast<std::uint32_t>(id)) : 0;
    return number == 0 ? std::nullopt : std::optional<ProvinceIndex>(number - 1);
}

void WorldBuilder::set_kind(ProvinceIndex province, Kind kind, const Origin& /*origin*/) {
    world_.provinces[province].kind = kind;
}

Attribute& WorldBuilder::attribute(std::string_view name) {
    const auto found = std::ranges::find(world_.attributes, name, &Attribute::name);
    return found != world_.attributes.end() ? *found
                                            : world_.attributes.emplace_back(Attribute{.name = std::string(name)});
}

void WorldBuilder::set(ProvinceIndex province, std::string_view name, std::string_view value, const Origin& origin) {
    if (origin.since() > world_.date) return;
    Attribute& target = attribute(name);
    provenance_.resize(world_.attributes.size());
    auto& [since, unknown_countries] = provenance_[&target - world_.attributes.data()];
    if (since.size() <= province) {
        since.resize(world_.provinces.size());
        target.values.resize(world_.provinces.size());
    }
    if (origin.since() < since[province]) return;
    since[province] = origin.since();
    target.values[province] = value;
    if (!names_countries(name)) return;
    unknown_countries.erase(province);
    if (!value.empty() && !world_.countries.contains(value)) unknown_countries.emplace(province, origin.locate());
}

Category& WorldBuilder::country(std::string_view tag) {
    return world_.countries.try_emplace(std::string(tag)).first->second;
}

void WorldBuilder::set_country_color(std::string_view tag, Rgb color, const Origin& /*origin*/) {
    country(tag).color = color;
}

World WorldBuilder::finish() {
    provenance_.resize(world_.attributes.size());
    for (std::size_t index = 0; index < provenance_.size(); ++index) {
        Attribute& attribute = world_.attributes[index];
        attribute.values.resize(world_.provinces.size());
        for (const auto& [province, where] : provenance_[index].unknown_countries) {
            const std::string& tag = attribute.values[province];
            if (world_.countries.try_emplace(tag).second) {
                diagnostics_.warn("unknown-country", where,
                                  fmt::format("the {} '{}' is not among the countries", attribute.name, tag));
            }
        }
    }
    return std::move(world_);
}

}  // namespace mapbake
