#include "mapbake/world/reader/world_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "mapbake/core/limits.hpp"

namespace mapbake {

Fact Origin::fact(std::string_view field, std::string_view value) const {
    if (document_ == nullptr) return {field, std::string(value), since_, where_->file, where_->line, where_->column};
    const Location where = offset_ == Fact::whole_file ? Location() : document_->line_and_column(offset_);
    return {field, std::string(value), since_, document_->file(), where.line, where.column, offset_};
}

void WorldBuilder::set_cutoff(Date cutoff) {
    cutoff_ = cutoff;
    if (ledger_ != nullptr) ledger_->cutoff = cutoff;
}

std::optional<ProvinceIndex> WorldBuilder::add_province(Province province, const Origin& origin) {
    if (find_id(province.id)) return std::nullopt;
    if (world_.provinces.size() == limits::provinces) {
        throw InputError(origin.locate(),
                         fmt::format("there are more than {} provinces, which is the limit", limits::provinces));
    }
    if (in_order_ == world_.provinces.size() && province.id == in_order_ + 1) {
        ++in_order_;
    } else {
        numbers_.set(province.id, static_cast<std::uint32_t>(world_.provinces.size() + 1));
    }
    note(world_.provinces.size(), fields::definition, "", origin);
    world_.provinces.push_back(std::move(province));
    return world_.provinces.size() - 1;
}

std::optional<ProvinceIndex> WorldBuilder::find_id(std::int64_t id) const {
    if (id > 0 && id <= in_order_) return id - 1;
    const std::uint32_t number = id > 0 && id <= limits::province_id ? numbers_.get(static_cast<std::uint32_t>(id)) : 0;
    return number == 0 ? std::nullopt : std::optional<ProvinceIndex>(number - 1);
}

void WorldBuilder::set_kind(ProvinceIndex province, Kind kind, const Origin& origin) {
    world_.provinces[province].kind = kind;
    note(province, fields::kind, name_of(kind), origin);
}

Attribute& WorldBuilder::attribute(std::string_view name) {
    auto& attributes = world_.attributes;
    if (attributes[last_attribute_].name != name) {
        last_attribute_ = std::ranges::find(attributes, name, &Attribute::name) - attributes.begin();
        if (last_attribute_ == attributes.size()) attributes.push_back({.name = std::string(name)});
    }
    return attributes[last_attribute_];
}

void WorldBuilder::set(ProvinceIndex province, std::string_view name, std::string_view value, const Origin& origin) {
    note(province, name, value, origin);
    if (!counts(origin.since())) return;
    auto& values = attribute(name).values;
    values.resize(world_.provinces.size());
    since_.resize(world_.attributes.size());
    auto& since = since_[last_attribute_];
    if (origin.since() || !since.empty()) {
        since.resize(values.size());
        if (origin.since() < since[province]) return;
        since[province] = origin.since();
    }
    values[province] = value;
}

std::string_view WorldBuilder::get(ProvinceIndex province, std::string_view name) {
    const auto& values = attribute(name).values;
    return province < values.size() ? values[province] : std::string_view();
}

Category& WorldBuilder::define_country(std::string_view tag, const Origin& origin, std::string_view script) {
    note_country(tag, fields::definition, script, origin);
    return world_.countries[std::string(tag)];
}

void WorldBuilder::set_color(std::string_view name, std::string_view key, std::optional<Rgb> color,
                             const Origin& origin) {
    if (has_ledger()) ledger_->add_to_category(name, key, origin.fact(fields::color, color ? to_hex(*color) : ""));
    Categories& categories = is_country_attribute(name) ? world_.countries : attribute(name).categories;
    categories[std::string(key)].color = color;
}

void WorldBuilder::expect_country(std::string_view tag, const Origin& origin, bool always) {
    if (tag.empty() || (!always && !counts(origin.since()))) return;
    const auto [entry, is_new] = expected_countries_.try_emplace(std::string(tag));
    bool& is_defined = entry->second;
    is_defined = is_defined || world_.countries.contains(tag);
    if (!is_defined && (is_new || always))
        diagnostics_.warn("unknown-country", origin.locate(), fmt::format("'{}' is not among the countries", tag));
}

void WorldBuilder::note(ProvinceIndex province, std::string_view field, std::string_view value, const Origin& origin) {
    if (has_ledger() && ledger_->keeps(field)) ledger_->add_to_province(province, origin.fact(field, value));
}

void WorldBuilder::note_country(std::string_view tag, std::string_view field, std::string_view value,
                                const Origin& origin) {
    if (has_ledger()) ledger_->add_to_category(owner_attribute, tag, origin.fact(field, value));
}

World WorldBuilder::finish() {
    std::unordered_set<std::string_view> tags;
    for (Attribute& attribute : world_.attributes) {
        attribute.values.resize(world_.provinces.size());
        if (!is_country_attribute(attribute.name)) continue;
        for (const std::string& tag : attribute.values) {
            if (!tag.empty() && tags.insert(tag).second) world_.countries.try_emplace(tag);
        }
    }
    return std::move(world_);
}

}  // namespace mapbake
