#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/model/geometry.hpp"

namespace mapbake::shapes {

/// Never empty. The last point is joined to the first, which it may repeat.
using Ring = std::vector<Vec>;
/// What an odd number of its rings enclose, whatever their order and winding. Never empty.
using Polygon = std::vector<Ring>;

struct Property {
    std::string name;
    /// Never empty.
    std::string value;
};

struct Feature {
    /// Never empty.
    std::vector<Polygon> polygons;
    std::vector<Property> properties;
    /// See `take_fingerprints`.
    std::uint64_t fingerprint = 0;
};

/// A GeoJSON file, or one object of a topology.
struct Layer {
    std::string name;
    std::vector<Feature> features;
};

/// Longitudes and latitudes, or a plane.
enum class Coordinates { degrees, y_up, y_down };

struct ShapeFile {
    std::string name;
    /// Each has a feature.
    std::vector<Layer> layers;
    /// If the file shows what they are by more than their range.
    std::optional<Coordinates> coordinates;
    bool is_topology = false;
    /// Whether the owner 0 is nobody.
    bool counts_from_one = false;
};

/// Positive if it runs clockwise where y grows downwards.
double signed_area(const Ring& ring);
/// That of its largest ring, less those of the others.
double area_of(const Polygon& polygon);
double area_of(const Feature& feature);

/// Gives each feature a hash of its points as they are now, whatever their order.
void take_fingerprints(ShapeFile& file);

/// Empty if it has no such property.
std::string_view property_of(const Feature& feature, std::string_view name);

template <class File, class Visit>
void for_each_polygon(File& file, const Visit& visit) {
    for (auto& layer : file.layers) {
        for (auto& feature : layer.features) {
            for (auto& polygon : feature.polygons) visit(polygon);
        }
    }
}

}  // namespace mapbake::shapes
