#include "mapbake/import/shapes/features.hpp"

#include <algorithm>

namespace mapbake::shapes {

double signed_area(const Ring& ring) {
    double sum = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) sum += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    return sum / 2;
}

double area_of(const Polygon& polygon) {
    double largest = 0;
    double sum = 0;
    for (const Ring& ring : polygon) {
        const double area = std::abs(signed_area(ring));
        largest = std::max(largest, area);
        sum += area;
    }
    return std::abs(2 * largest - sum);
}

double area_of(const Feature& feature) {
    double sum = 0;
    for (const Polygon& polygon : feature.polygons) sum += area_of(polygon);
    return sum;
}

std::string_view property_of(const Feature& feature, std::string_view name) {
    const auto found = std::ranges::find(feature.properties, name, &Property::name);
    return found != feature.properties.end() ? found->value : std::string_view();
}

}  // namespace mapbake::shapes
