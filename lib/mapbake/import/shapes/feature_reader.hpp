#pragma once

#include <array>
#include <functional>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/import/shapes/features.hpp"
#include "mapbake/io/json_reader.hpp"

namespace mapbake::shapes {

/// The features that have no polygon, and the points and lines of those that do.
class Omissions {
public:
    enum Sort { points, lines, nothing };

    void add(Sort sort, const JsonValue& where, std::string_view name);
    void append(const Omissions& later);
    /// One for each sort, with its count and its first place.
    [[nodiscard]] std::vector<std::string> describe() const;

private:
    std::array<std::size_t, 3> counts_{};
    std::array<std::string, 3> firsts_;
};

/// A ring from an array of positions, or an empty one. Throws InputError.
Ring read_positions(const JsonValue& positions);

/// Reads what GeoJSON and TopoJSON have in common. They differ in how a ring is written.
class FeatureReader {
public:
    using RingReader = std::function<Ring(const JsonValue&)>;

    /// A geometry has its rings in the member `rings_key`.
    FeatureReader(std::string_view rings_key, RingReader read_ring)
        : rings_key_(rings_key), read_ring_(std::move(read_ring)) {}

    /// Takes a feature, a geometry, or any collection or array of them. The members of a GeometryCollection that is no
    /// feature's geometry are features, unless only the collection has properties. Throws InputError.
    void read(const JsonValue& value);

    std::vector<Feature> features;
    Omissions omissions;

private:
    void read_feature(const JsonValue& value, const std::optional<JsonValue>& geometry);
    /// Says whether it left something out.
    bool read_geometry(const JsonValue& geometry, Feature& feature);
    void read_polygon(const JsonValue& rings, Feature& feature);

    std::string_view rings_key_;
    RingReader read_ring_;
};

}  // namespace mapbake::shapes
