#include "geography.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "growth.hpp"
#include "noise.hpp"
#include "random.hpp"

namespace mapbake::generator {
namespace {

/// Grows provinces from scattered capitals, each over its own element, until every pixel has one.
class Surveyor {
public:
    explicit Surveyor(const Recipe& recipe)
        : recipe_(recipe),
          terrain_(recipe),
          random_(recipe.seed),
          wealth_(recipe.seed * 16 + 7, 5, 2, 0.5),
          province_area_(
              static_cast<double>(std::ranges::count_if(terrain_.plots(), [](Plot plot) { return plot.is_land; }) + 1) /
              recipe.provinces) {}

    Geography survey() {
        drain_puddles();
        settle_small_bodies();
        grow_provinces(terrain_, scatter_capitals());
        // A long thin land or sea may have drawn no capital.
        for_each_unreached([&](int x, int y, bool is_land) { settle_body(x, y, is_land); });
        for (const auto& [x, y] : islets_) attach_islet(x, y);
        Geography geography{RunImage(recipe_.width), std::move(places_)};
        for (int y = 0; y < recipe_.height; ++y) {
            const Plot* const row = terrain_.row(y);
            for (int x = 1; x <= recipe_.width; ++x) {
                if (x == recipe_.width || row[x].id != row[x - 1].id) geography.ids.append(x, row[x - 1].id);
            }
        }
        return geography;
    }

private:
    /// Ids that no place has.
    static constexpr std::uint32_t visited = Plot::first_time - 1;
    static constexpr std::uint32_t puddle_mark = Plot::first_time - 2;
    static constexpr std::uint32_t islet_mark = Plot::first_time - 3;

    template <class Visit>
    void for_each_unreached(const Visit& visit) {
        for (int y = 0; y < recipe_.height; ++y) {
            const Plot* const row = terrain_.row(y);
            for (int x = 0; x < recipe_.width; ++x) {
                if (row[x].id == Plot::unreached) visit(x, y, row[x].is_land);
            }
        }
    }

    double wealth_at(int x, int y) {
        const double latitude = 2.0 * y / recipe_.height - 1;
        return 0.35 + wealth_.at(static_cast<double>(x) / recipe_.width, static_cast<double>(y) / recipe_.width) -
               0.9 * latitude * latitude;
    }

    std::uint32_t add_place(int x, int y, Kind kind) {
        places_.push_back({kind, x, y, wealth_at(x, y)});
        return static_cast<std::uint32_t>(places_.size()) - 1;
    }

    void settle_body(int x, int y, bool is_land) {
        fill_body(terrain_, x, y, add_place(x, y, is_land ? Kind::land : Kind::lake));
    }

    void drain_puddles() {
        for_each_unreached([&](int x, int y, bool is_land) {
            if (!is_land && fill_body(terrain_, x, y, visited) < 14) fill_body(terrain_, x, y, puddle_mark);
        });
        for (Plot& plot : terrain_.plots()) plot = {plot.is_land || plot.id == puddle_mark, plot.cost};
    }

    /// Small waters become lakes, small lands islands, and the smallest lands islets of another province.
    void settle_small_bodies() {
        for_each_unreached([&](int x, int y, bool is_land) {
            const auto size = static_cast<double>(fill_body(terrain_, x, y, visited));
            if (is_land && size < province_area_ / 9) {
                fill_body(terrain_, x, y, islet_mark);
                islets_.emplace_back(x, y);
            } else if (size < province_area_ * (is_land ? 1.2 : 4)) {
                settle_body(x, y, is_land);
            }
        });
        for (Plot& plot : terrain_.plots()) {
            if (plot.id == visited) plot.give(Plot::unreached);
        }
    }

    std::vector<Step> scatter_capitals() {
        const double spacing = 0.82 * std::sqrt(province_area_);
        const int cell = static_cast<int>(3 * spacing) + 1;
        const int columns = std::max(recipe_.width / cell, 1);
        using Grid = std::vector<std::vector<Step>>;
        Grid seas(static_cast<std::size_t>(columns) * (recipe_.height / cell + 3));
        Grid lands(seas.size());
        std::vector<Step> capitals;
        for (int dart = 0; dart < 60 * recipe_.provinces; ++dart) {
            const int x = random_.below(recipe_.width);
            const int y = random_.below(recipe_.height);
            const Plot plot = terrain_.row(y)[x];
            if (plot.id != Plot::unreached) continue;
            const auto cell_at = [&](int i) -> std::vector<Step>& {
                const int column = wrap_around(x * columns / recipe_.width + i % 3 - 1, columns);
                return (plot.is_land ? lands : seas)[(y / cell + i / 3) * columns + column];
            };
            const double room = spacing * (plot.is_land ? std::clamp(1.2 - 0.7 * wealth_at(x, y), 0.72, 1.7) : 3);
            const auto crowds = [&](const Step& other) {
                const double dx = std::min(std::abs(other.x - x), recipe_.width - std::abs(other.x - x));
                return dx * dx + (other.y - y) * (other.y - y) < room * room;
            };
            constexpr std::array nearest_first{4, 3, 5, 1, 7, 0, 2, 6, 8};
            if (std::ranges::any_of(nearest_first, [&](int i) { return std::ranges::any_of(cell_at(i), crowds); }))
                continue;
            capitals.push_back({static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y),
                                add_place(x, y, plot.is_land ? Kind::land : Kind::sea)});
            cell_at(nearest_first[0]).push_back(capitals.back());
        }
        return capitals;
    }

    void attach_islet(int x, int y) {
        const int reach = static_cast<int>(std::sqrt(province_area_));
        for (int ring = 1; ring <= reach; ++ring) {
            for (int i = -ring; i <= ring; ++i) {
                for (const auto& [dx, dy] :
                     {std::pair(i, -ring), std::pair(i, ring), std::pair(-ring, i), std::pair(ring, i)}) {
                    const std::uint32_t id = terrain_.row(y + dy)[wrap_around(x + dx, recipe_.width)].id;
                    if (id == islet_mark || places_[id].kind != Kind::land) continue;
                    fill_body(terrain_, x, y, id);
                    return;
                }
            }
        }
        settle_body(x, y, true);
    }

    Recipe recipe_;
    Terrain terrain_;
    Random random_;
    Noise wealth_;
    double province_area_;
    std::vector<Place> places_{1};
    std::vector<std::pair<int, int>> islets_;
};

/// Deserts and mountains lie inland, where the land is poor.
void mark_wasteland(Geography& geography, const Recipe& recipe) {
    Noise dryness(recipe.seed * 16 + 8, 11, 1, 0);
    for (Place& place : geography.places) {
        const bool is_inland =
            std::ranges::none_of(place.neighbours, [&](int id) { return geography.places[id].kind == Kind::sea; });
        const double harshness =
            dryness.at(static_cast<double>(place.x) / recipe.width, static_cast<double>(place.y) / recipe.width) -
            0.5 * place.wealth;
        if (place.kind == Kind::land && is_inland && harshness > 0.27) place.kind = Kind::wasteland;
    }
}

}  // namespace

void link_neighbours(Geography& geography, bool wrap) {
    for_each_contact(geography.ids, wrap, [&](int a, int b) {
        std::vector<int>& known = geography.places[a].neighbours;
        if (std::ranges::find(known, b) != known.end()) return;
        known.push_back(b);
        geography.places[b].neighbours.push_back(a);
    });
    for (Place& place : geography.places) std::ranges::sort(place.neighbours);
}

Geography make_geography(const Recipe& recipe) {
    Geography geography = Surveyor(recipe).survey();
    link_neighbours(geography, true);
    mark_wasteland(geography, recipe);
    return geography;
}

}  // namespace mapbake::generator
