#include "mapbake/import/shapes/features.hpp"

#include <algorithm>
#include <bit>

#include "mapbake/core/numbers.hpp"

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

void take_fingerprints(ShapeFile& file) {
    // Adding 0 makes one number of 0 and -0.
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0); };
    const auto hash_of = [&](Vec point) { return scramble(scramble(bits(point.x) + 1) + bits(point.y)); };
    for (Layer& layer : file.layers) {
        for (Feature& feature : layer.features) {
            for (const Polygon& polygon : feature.polygons) {
                for (const Ring& ring : polygon) {
                    const bool is_closed = ring.size() > 1 && hash_of(ring.front()) == hash_of(ring.back());
                    for (std::size_t i = is_closed ? 1 : 0; i < ring.size(); ++i)
                        feature.fingerprint += hash_of(ring[i]);
                }
            }
        }
    }
}

std::string_view property_of(const Feature& feature, std::string_view name) {
    const auto found = std::ranges::find(feature.properties, name, &Property::name);
    return found != feature.properties.end() ? found->value : std::string_view();
}

}  // namespace mapbake::shapes
