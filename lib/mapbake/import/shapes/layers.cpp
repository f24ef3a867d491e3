#include "mapbake/import/shapes/layers.hpp"

#include <algorithm>
#include <numeric>

#include "mapbake/import/shapes/fields.hpp"
#include "mapbake/import/shapes/scanner.hpp"

namespace mapbake::shapes {
namespace {

/// Finds which of a layer's features each of the finest features lies in.
class Locator {
public:
    Locator(const std::vector<Feature>& features, double period) : period_(period), order_(features.size()) {
        for (const Feature& feature : features) {
            points_.push_back(inner_point(feature, period));
            areas_.push_back(area_of(feature));
        }
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::sort(order_, {}, [&](std::size_t i) { return points_[i].y; });
        for (const std::size_t i : order_) lines_.push_back(points_[i].y);
    }

    /// For each of the finest, an index or -1. Nothing if they do not make up the layer's features.
    [[nodiscard]] std::optional<std::vector<int>> find_holders(const Layer& layer) const {
        std::vector<int> holders(points_.size(), -1);
        Scanner scanner(lines_, period_);
        double area = 0;
        double explained = 0;
        std::size_t crossings = 0;
        for (int index = 0; index < std::ssize(layer.features); ++index) {
            double held = 0;
            for (const Polygon& polygon : layer.features[index].polygons) {
                for (const auto& [line, left, right] : scanner.scan(polygon)) {
                    const std::size_t i = order_[line];
                    // Where there is so much to do, the layer is hardly coarser.
                    if (++crossings > 8 * most_crossings) return std::nullopt;
                    if (points_[i].x < left || points_[i].x > right) continue;
                    holders[i] = index;
                    held += areas_[i];
                }
            }
            const double own = area_of(layer.features[index]);
            area += own;
            if (held > 0.75 * own && held < 1.3 * own) explained += own;
        }
        return explained > 0.75 * area ? std::optional(std::move(holders)) : std::nullopt;
    }

private:
    double period_;
    std::vector<Vec> points_;
    std::vector<double> areas_;
    /// From the top.
    std::vector<std::size_t> order_;
    std::vector<double> lines_;
};

/// What to call each feature: its name, its id or its number.
std::vector<std::string> names_in(const Layer& layer) {
    const Fields fields(layer.features);
    std::vector<std::string> names;
    const Field name = fields.guess_name();
    const Field key = fields.guess_key();
    for (std::size_t i = 0; i < layer.features.size(); ++i) {
        names.push_back(fields.value(i, fields.value(i, name).empty() ? key : name));
        if (names.back().empty() && layer.features.size() > 1) names.back() = std::to_string(i + 1);
    }
    return names;
}

}  // namespace

MergedLayers merge_layers(std::vector<Layer> layers, double period) {
    std::ranges::stable_sort(layers, std::greater(), [](const Layer& layer) { return layer.features.size(); });
    MergedLayers merged{std::move(layers[0].features), {layers[0].name}};
    if (layers.size() == 1) return merged;
    const Locator locator(merged.features, period);
    const std::size_t finest = merged.features.size();
    for (Layer& layer : std::span(layers).subspan(1)) {
        const auto holders = locator.find_holders(layer);
        if (!holders) {
            for (Feature& feature : layer.features) {
                feature.properties.push_back({std::string(layer_property), layer.name});
                merged.features.push_back(std::move(feature));
            }
            merged.provinces.push_back(layer.name);
            continue;
        }
        const std::vector<std::string> names = names_in(layer);
        (names[0].empty() ? merged.outlines : merged.groupings).push_back(layer.name);
        for (std::size_t i = 0; i < finest && !names[0].empty(); ++i) {
            if ((*holders)[i] >= 0) merged.features[i].properties.push_back({layer.name, names[(*holders)[i]]});
        }
    }
    for (std::size_t i = 0; i < finest && merged.provinces.size() > 1; ++i)
        merged.features[i].properties.push_back({std::string(layer_property), layers[0].name});
    return merged;
}

}  // namespace mapbake::shapes
