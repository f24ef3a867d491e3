#include "survey.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "borders.hpp"
#include "islets.hpp"
#include "mapbake/core/footprints.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/parallel.hpp"
#include "masks.hpp"
#include "waters.hpp"

namespace mapbake::generator {
namespace {

/// Some provinces, numbered from 1, with 0 for the rest of the map.
struct Layer {
    RunImage labels;
    std::vector<Place> places;
};

/// The pieces for which `is_body(index)` holds.
template <class IsBody>
Bodies select_bodies(const RunImage& image, const Pieces& pieces, const IsBody& is_body) {
    Bodies bodies;
    bodies.labels = repainted(image, pieces, [&](std::size_t i) {
        if (!is_body(i)) return 0U;
        bodies.pixels.push_back(pieces.list[i].build.pixels);
        return static_cast<std::uint32_t>(bodies.pixels.size() - 1);
    });
    return bodies;
}

double area_of(const Bodies& bodies) {
    return static_cast<double>(std::reduce(bodies.pixels.begin(), bodies.pixels.end()));
}

RunImage overlaid(const RunImage& under, const RunImage& over) {
    return combined(under, over, [](std::uint32_t below, std::uint32_t above) { return above != 0 ? above : below; });
}

class LandSurveyor {
public:
    LandSurveyor(const Land& land, const Recipe& recipe)
        : seed_(recipe.seed),
          pixels_(static_cast<double>(count_set(land.mask))),
          count_(static_cast<int>(std::max(
              std::min(recipe.provinces > 0 ? recipe.provinces : std::min(std::sqrt(pixels_) / 2, pixels_ / 200),
                       pixels_ / 16),
              1.0))),
          area_(pixels_ / count_),
          width_(std::sqrt(area_)),
          mask_(without_puddles(land.mask, std::min(area_ / 40, 14.0))) {
        if (land.heights) ridges_.emplace(land, width_);
    }

    Survey survey() {
        Layer land;
        Layer water;
        parallel_invoke({[&] { land = divide_land(); }, [&] { water = divide_water(); }});
        const auto land_count = static_cast<std::uint32_t>(land.places.size());
        if (land_count + water.places.size() > limits::provinces) {
            throw InputError({}, fmt::format("the land and its lakes make {} provinces; the limit is {}",
                                             land_count + water.places.size(), limits::provinces));
        }
        Survey result{.land_provinces = static_cast<int>(land_count),
                      .puddle_pixels = count_set(mask_) - static_cast<std::int64_t>(pixels_)};
        land.places.insert(land.places.end(), water.places.begin(), water.places.end());
        result.geography = in_reading_order(
            combined(land.labels, water.labels, [&](auto dry, auto wet) { return dry != 0 ? dry : land_count + wet; }),
            land.places);
        link_neighbours(result.geography, false);
        set_tolls(result.geography.places);
        return result;
    }

private:
    [[nodiscard]] Layer divide(const Bodies& bodies, int count, Kind kind) const {
        if (bodies.pixels.size() == 1) return {bodies.labels};
        count = std::max(count, 1);
        const Ground ground(seed_, kind == Kind::land, std::max(mask_.width(), mask_.height()),
                            std::sqrt(area_of(bodies) / count), ridges_ ? &*ridges_ : nullptr);
        Random random(seed_ * 16 + static_cast<int>(kind));
        const Sketch sketch = sketch_provinces(bodies, count, ground, random);
        return {draw_borders(bodies, sketch, ground), std::vector<Place>(sketch.provinces, {kind})};
    }

    [[nodiscard]] Layer divide_land() const {
        const Pieces pieces = find_pieces(mask_);
        const auto is_islet = [&](std::size_t i) {
            return pieces.list[i].value != 0 && static_cast<double>(pieces.list[i].build.pixels) < area_ / 6;
        };
        const Bodies mainland =
            select_bodies(mask_, pieces, [&](std::size_t i) { return pieces.list[i].value != 0 && !is_islet(i); });
        const Bodies specks = select_bodies(mask_, pieces, is_islet);
        std::vector<Islet> islets;
        const auto footprints = measure_footprints(specks.labels, specks.pixels.size() - 1);
        for (const Footprint& islet : std::span(footprints).subspan(1))
            islets.push_back({{islet.x, islet.y}, islet.pixels});
        const double needed =
            std::max(static_cast<double>(mainland.pixels.size() - 1), 0.8 * area_of(mainland) / area_);
        const int alone = find_hosts(islets, mainland, width_, count_ - static_cast<int>(std::ceil(needed)));

        Layer layer = divide(mainland, count_ - alone, Kind::land);
        std::vector<std::uint32_t> ids{0};
        for (const Islet& islet : islets) {
            if (!islet.host) layer.places.emplace_back();
            ids.push_back(static_cast<std::uint32_t>(layer.places.size()));
        }
        for (std::size_t i = 0; i < islets.size(); ++i) {
            const auto& host = islets[i].host;
            if (!host) continue;
            const std::uint32_t other = specks.labels.at(host->x, host->y);
            ids[i + 1] = other != 0 ? ids[other] : layer.labels.at(host->x, host->y);
        }
        layer.labels = overlaid(layer.labels, specks.labels.transformed([&](std::uint32_t i) { return ids[i]; }));
        return layer;
    }

    [[nodiscard]] Layer divide_water() const {
        const RunImage waters = find_rivers(mask_, width_);
        const Pieces pieces = find_pieces(waters);
        const std::vector<int> on_edge = edge_pixels(waters, pieces);
        const std::int64_t largest_lake = std::int64_t{mask_.width()} * mask_.height() / 100;
        const auto is_sea = [&](std::size_t i) {
            return pieces.list[i].value == open_water && (on_edge[i] > 0 || pieces.list[i].build.pixels > largest_lake);
        };
        const Bodies seas = select_bodies(waters, pieces, is_sea);
        const double zones = std::min(area_of(seas) / (6 * area_), count_ / 2.0 + 8);
        Layer layer = divide(seas, static_cast<int>(std::lround(zones)), Kind::sea);
        layer.labels =
            overlaid(layer.labels, repainted(waters, pieces, [&](std::size_t i) {
                         if (pieces.list[i].value == 0 || is_sea(i)) return 0U;
                         layer.places.push_back({.kind = Kind::lake, .is_river = pieces.list[i].value == river_water});
                         return static_cast<std::uint32_t>(layer.places.size());
                     }));
        return layer;
    }

    static Geography in_reading_order(const RunImage& labels, const std::vector<Place>& places) {
        const auto footprints = measure_footprints(labels, places.size());
        std::vector<std::uint32_t> order(places.size());
        std::iota(order.begin(), order.end(), 1);
        std::ranges::sort(order, {}, [&](auto i) {
            return std::tuple(places[i - 1].kind, places[i - 1].is_river, footprints[i].y, footprints[i].x);
        });
        Geography geography{.places = std::vector<Place>(1)};
        std::vector<std::uint32_t> ids(places.size() + 1);
        for (const std::uint32_t i : order) {
            ids[i] = static_cast<std::uint32_t>(geography.places.size());
            geography.places.push_back(
                {places[i - 1].kind, footprints[i].x, footprints[i].y, 0, {}, {}, places[i - 1].is_river});
        }
        geography.ids = labels.transformed([&](std::uint32_t i) { return ids[i]; });
        return geography;
    }

    /// The highest ridge on the straight way.
    [[nodiscard]] double ridge_between(const Place& a, const Place& b) const {
        constexpr int steps = 16;
        double highest = 0;
        for (int i = 2; i < steps - 1 && ridges_; ++i) {
            const int x = a.x + (b.x - a.x) * i / steps;
            const int y = a.y + (b.y - a.y) * i / steps;
            if (mask_.at(x, y) != 0) highest = std::max(highest, ridges_->at(x, y));
        }
        return highest;
    }

    /// Countries stop at mountains, rivers and coasts.
    void set_tolls(std::vector<Place>& places) const {
        constexpr float sea_toll = 3;
        constexpr float river_toll = 4;
        // A river is one province, so it would carry a country along its whole length in one step.
        constexpr float lake_toll = 1e4;
        for (Place& place : places) {
            for (const int id : place.neighbours) {
                const Place& other = places[id];
                const bool is_dry = place.kind == Kind::land && other.kind == Kind::land;
                const auto ridge = static_cast<float>(is_dry ? ridge_between(place, other) : 0);
                place.tolls.push_back(is_dry                     ? 1 + 8 * ridge * ridge * ridge
                                      : other.kind == Kind::lake ? lake_toll
                                                                 : sea_toll);
            }
        }
        for (const Place& river : places) {
            for (auto first = river.neighbours.begin(); river.is_river && first != river.neighbours.end(); ++first) {
                // The ids of land rise from the top.
                Place& a = places[*first];
                for (auto second = first + 1; second != river.neighbours.end(); ++second) {
                    Place& b = places[*second];
                    if (b.kind != Kind::land || b.y - a.y > 1.3 * width_) break;
                    if (length(to_vec({b.x - a.x, b.y - a.y})) > 1.3 * width_) continue;
                    a.neighbours.push_back(*second);
                    b.neighbours.push_back(*first);
                    a.tolls.push_back(river_toll);
                    b.tolls.push_back(river_toll);
                }
            }
        }
    }

    int seed_;
    /// Of land.
    double pixels_;
    int count_;
    /// Of a usual land province.
    double area_;
    double width_;
    RunImage mask_;
    std::optional<Ridges> ridges_;
};

}  // namespace

Survey survey_land(const Land& land, const Recipe& recipe) {
    return LandSurveyor(land, recipe).survey();
}

int usual_countries(int provinces) {
    return std::clamp(static_cast<int>(1.5 * std::sqrt(provinces)), 1, std::max(provinces / 4, 1));
}

}  // namespace mapbake::generator
