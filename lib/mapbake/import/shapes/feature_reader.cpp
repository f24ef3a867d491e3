#include "mapbake/import/shapes/feature_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/text.hpp"
#include "mapbake/io/table.hpp"

namespace mapbake::shapes {
namespace {

/// In lower case. A topology's null geometry has none.
std::string type_of(const JsonValue& object) {
    const auto type = object.find("type");
    return type ? to_lower(type->string()) : "";
}

/// The members of a nested object become properties with longer names.
void add_property(const std::string& name, const JsonValue& value, std::vector<Property>& properties) {
    constexpr std::size_t longest_name = 200;
    if (value.is_object() && name.size() < longest_name) {
        value.for_each_member([&](std::string_view key, const JsonValue& member) {
            add_property(name.empty() ? std::string(key) : fmt::format("{}_{}", name, key), member, properties);
        });
    } else if (!value.is_null()) {
        std::string text = value.text();
        std::ranges::replace_if(
            text, [](unsigned char c) { return c < ' '; }, ' ');
        if (!trim_cell(text).empty() && text != "[]") properties.push_back({name, std::string(trim_cell(text))});
    }
}

bool has_properties(const JsonValue& object) {
    return object.find("properties") || object.find("id");
}

bool has_members_with_properties(const JsonValue& collection) {
    bool found = false;
    collection["geometries"].for_each_item(
        [&](const JsonValue& member) { found = found || (member.is_object() && has_properties(member)); });
    return found;
}

}  // namespace

void Omissions::add(Sort sort, const JsonValue& where, std::string_view name) {
    if (counts_.at(sort)++ == 0) firsts_.at(sort) = where.path() + (name.empty() ? "" : fmt::format(" ({})", name));
}

void Omissions::append(const Omissions& later) {
    for (std::size_t sort = 0; sort < counts_.size(); ++sort) {
        if (counts_.at(sort) == 0) firsts_.at(sort) = later.firsts_.at(sort);
        counts_.at(sort) += later.counts_.at(sort);
    }
}

std::vector<std::string> Omissions::describe() const {
    std::vector<std::string> parts;
    for (const Sort sort : {points, lines, nothing}) {
        if (counts_.at(sort) == 0) continue;
        parts.push_back(fmt::format(
            "{}{}, {}at {}", counted(counts_.at(sort), std::array{"point", "line", "feature"}.at(sort)),
            sort == nothing ? " without a geometry" : "", counts_.at(sort) > 1 ? "the first " : "", firsts_.at(sort)));
    }
    return parts;
}

Ring read_positions(const JsonValue& positions) {
    // Areas must stay finite.
    constexpr double farthest = 1e15;
    std::vector<std::array<double, 2>> pairs;
    positions.pairs(pairs);
    Ring ring;
    ring.reserve(pairs.size());
    for (const auto [x, y] : pairs) {
        if (std::max(std::abs(x), std::abs(y)) > farthest) positions.fail("has a coordinate beyond 10^15");
        ring.push_back({x, y});
    }
    return ring;
}

void FeatureReader::read(const JsonValue& value) {
    const auto read_each = [&](const JsonValue& list) {
        list.for_each_item([&](const JsonValue& item) { read(item); });
    };
    if (value.is_array()) return read_each(value);
    if (value.is_null()) return omissions.add(Omissions::nothing, value, {});
    const std::string type = type_of(value);
    if (type == "featurecollection" || value.find("features")) return read_each(value["features"]);
    if (type == "geometrycollection" && (!has_properties(value) || has_members_with_properties(value)))
        return read_each(value["geometries"]);
    const auto geometry = value.find("geometry");
    read_feature(value, type == "feature" || type.empty() || geometry ? geometry : value);
}

void FeatureReader::read_feature(const JsonValue& value, const std::optional<JsonValue>& geometry) {
    Feature feature;
    if (const auto properties = value.find("properties"))
        add_property(properties->is_object() ? "" : "properties", *properties, feature.properties);
    if (const auto id = value.find("id"); id && id->text() != property_of(feature, "id"))
        add_property(property_of(feature, "id").empty() ? "id" : "feature_id", *id, feature.properties);
    const bool is_reported = geometry && read_geometry(*geometry, feature);
    if (!feature.polygons.empty()) {
        features.push_back(std::move(feature));
    } else if (!is_reported) {
        omissions.add(Omissions::nothing, value, property_of(feature, "name"));
    }
}

bool FeatureReader::read_geometry(const JsonValue& geometry, Feature& feature) {
    if (geometry.is_null()) return false;
    const std::string type = type_of(geometry);
    if (type == "geometrycollection") {
        bool has_omission = false;
        geometry["geometries"].for_each_item(
            [&](const JsonValue& member) { has_omission = read_geometry(member, feature) || has_omission; });
        return has_omission;
    }
    const bool is_point = type == "point" || type == "multipoint";
    if (is_point || type == "linestring" || type == "multilinestring") {
        omissions.add(is_point ? Omissions::points : Omissions::lines, geometry, property_of(feature, "name"));
        return true;
    }
    if (type == "polygon") {
        read_polygon(geometry[rings_key_], feature);
    } else if (type == "multipolygon") {
        geometry[rings_key_].for_each_item([&](const JsonValue& rings) { read_polygon(rings, feature); });
    } else if (!type.empty() || geometry.find(rings_key_)) {
        geometry["type"].fail(fmt::format("is '{}', which is no type of geometry", geometry["type"].string()));
    }
    return false;
}

void FeatureReader::read_polygon(const JsonValue& rings, Feature& feature) {
    Polygon polygon;
    rings.for_each_item([&](const JsonValue& item) {
        if (Ring ring = read_ring_(item); !ring.empty()) polygon.push_back(std::move(ring));
    });
    if (!polygon.empty()) feature.polygons.push_back(std::move(polygon));
}

}  // namespace mapbake::shapes
