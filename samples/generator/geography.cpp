#include "geography.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "random.hpp"
#include "terrain.hpp"

namespace mapbake::generator {
namespace {

/// Grows provinces from scattered capitals, each over its own element, until every pixel has one.
class Surveyor {
public:
    explicit Surveyor(const Recipe& recipe)
        : recipe_(recipe),
          terrain_(make_terrain(recipe)),
          ids_(terrain_.cost.size()),
          random_(recipe.seed),
          wealth_(recipe.seed * 16 + 7, 5, 2, 0.5),
          province_area_(static_cast<double>(std::ranges::count(terrain_.is_land, 1) + 1) / recipe.provinces) {}

    Geography survey() {
        drain_puddles();
        settle_small_bodies();
        scatter_capitals();
        grow();
        // A long thin land or sea may have drawn no capital.
        for (std::size_t at = 0; at < ids_.size(); ++at) {
            if (ids_[at] == 0) fill_body(at, add_place(at, terrain_.is_land[at] != 0 ? Kind::land : Kind::lake));
        }
        for (const std::size_t islet : islets_) attach_islet(islet);
        Geography geography{RunImage(recipe_.width), std::move(places_)};
        for (std::size_t at = 0; at < ids_.size(); ++at) geography.ids.append(x_of(at) + 1, ids_[at]);
        return geography;
    }

private:
    static constexpr int visited = -1;
    static constexpr int islet_mark = -2;

    [[nodiscard]] int x_of(std::size_t at) const { return static_cast<int>(at % recipe_.width); }
    [[nodiscard]] int y_of(std::size_t at) const { return static_cast<int>(at / recipe_.width); }
    [[nodiscard]] std::size_t pixel(int x, int y) const {
        return static_cast<std::size_t>(std::clamp(y, 0, recipe_.height - 1)) * recipe_.width +
               wrap_around(x, recipe_.width);
    }

    [[nodiscard]] double wealth_at(int x, int y) const {
        const double latitude = 2.0 * y / recipe_.height - 1;
        return 0.35 + wealth_.at(static_cast<double>(x) / recipe_.width, static_cast<double>(y) / recipe_.width) -
               0.9 * latitude * latitude;
    }

    int add_place(std::size_t at, Kind kind) {
        places_.push_back({kind, x_of(at), y_of(at), wealth_at(x_of(at), y_of(at))});
        return static_cast<int>(places_.size()) - 1;
    }

    /// Gives `id` to the pixels that are joined to `start` and have its element and its id. Returns how many they are.
    std::size_t fill_body(std::size_t start, int id) {
        const int old_id = std::exchange(ids_[start], id);
        std::size_t count = 0;
        for (std::vector<std::size_t> front{start}, next; !front.empty(); front.swap(next), next.clear()) {
            count += front.size();
            for (const std::size_t at : front) {
                const int x = x_of(at);
                const int y = y_of(at);
                for (const std::size_t other : {pixel(x - 1, y), pixel(x + 1, y), pixel(x, y - 1), pixel(x, y + 1)}) {
                    if (ids_[other] != old_id || terrain_.is_land[other] != terrain_.is_land[start]) continue;
                    ids_[other] = id;
                    next.push_back(other);
                }
            }
        }
        return count;
    }

    void drain_puddles() {
        constexpr int puddle_mark = -3;
        for (std::size_t at = 0; at < ids_.size(); ++at) {
            if (ids_[at] == 0 && terrain_.is_land[at] == 0 && fill_body(at, visited) < 14) fill_body(at, puddle_mark);
        }
        for (std::size_t at = 0; at < ids_.size(); ++at) {
            if (std::exchange(ids_[at], 0) == puddle_mark) terrain_.is_land[at] = 1;
        }
    }

    /// Small waters become lakes, small lands islands, and the smallest lands islets of another province.
    void settle_small_bodies() {
        for (std::size_t at = 0; at < ids_.size(); ++at) {
            if (ids_[at] != 0) continue;
            const auto size = static_cast<double>(fill_body(at, visited));
            const bool is_land = terrain_.is_land[at] != 0;
            if (is_land && size < province_area_ / 9) {
                fill_body(at, islet_mark);
                islets_.push_back(at);
            } else if (size < province_area_ * (is_land ? 1.2 : 4)) {
                fill_body(at, add_place(at, is_land ? Kind::land : Kind::lake));
            }
        }
        std::ranges::replace(ids_, visited, 0);
    }

    void scatter_capitals() {
        const double spacing = 0.82 * std::sqrt(province_area_);
        const int cell = static_cast<int>(3 * spacing) + 1;
        const int columns = std::max(recipe_.width / cell, 1);
        std::vector<std::vector<int>> grid(static_cast<std::size_t>(columns) * (recipe_.height / cell + 3));
        const auto cell_at = [&](int x, int y, int dx, int dy) -> auto& {
            return grid[(y / cell + 1 + dy) * columns + wrap_around(x * columns / recipe_.width + dx, columns)];
        };
        for (int dart = 0; dart < 60 * recipe_.provinces; ++dart) {
            const int x = random_.below(recipe_.width);
            const int y = random_.below(recipe_.height);
            const std::size_t at = pixel(x, y);
            const Kind kind = terrain_.is_land[at] != 0 ? Kind::land : Kind::sea;
            const double room = spacing * (kind == Kind::sea ? 3 : std::clamp(1.2 - 0.7 * wealth_at(x, y), 0.72, 1.7));
            const auto crowds = [&](int id) {
                const Place& other = places_[id];
                const double dx = std::min(std::abs(other.x - x), recipe_.width - std::abs(other.x - x));
                return other.kind == kind && dx * dx + (other.y - y) * (other.y - y) < room * room;
            };
            bool is_free = ids_[at] == 0;
            for (int i = 0; i < 9 && is_free; ++i)
                is_free = std::ranges::none_of(cell_at(x, y, i % 3 - 1, i / 3 - 1), crowds);
            if (!is_free) continue;
            const int id = add_place(at, kind);
            cell_at(x, y, 0, 0).push_back(id);
            fronts_[0].emplace_back(at, id);
        }
    }

    /// Dijkstra's search, with a ring of buckets for its queue.
    void grow() {
        for (std::size_t time = 0, idle = 0; idle < fronts_.size(); ++time) {
            auto& front = fronts_.at(time % fronts_.size());
            idle = front.empty() ? idle + 1 : 0;
            for (const auto& [at, id] : front) {
                if (ids_[at] != 0) continue;
                ids_[at] = id;
                for (int i = 0; i < 9; ++i) {
                    const std::size_t other = pixel(x_of(at) + i % 3 - 1, y_of(at) + i / 3 - 1);
                    const bool is_diagonal = i % 2 == 0;
                    if (ids_[other] != 0 || terrain_.is_land[other] != terrain_.is_land[at]) continue;
                    // A diagonal step needs a path along the sides, or provinces would hang together by corners.
                    if (is_diagonal && ids_[pixel(x_of(other), y_of(at))] != id &&
                        ids_[pixel(x_of(at), y_of(other))] != id)
                        continue;
                    fronts_.at((time + std::size_t{terrain_.cost[other]} * (is_diagonal ? 2 : 5)) % fronts_.size())
                        .emplace_back(other, id);
                }
            }
            front.clear();
        }
    }

    void attach_islet(std::size_t at) {
        const int reach = static_cast<int>(std::sqrt(province_area_));
        for (int ring = 1; ring <= reach; ++ring) {
            for (int i = -ring; i <= ring; ++i) {
                for (const auto& [dx, dy] :
                     {std::pair(i, -ring), std::pair(i, ring), std::pair(-ring, i), std::pair(ring, i)}) {
                    const int id = ids_[pixel(x_of(at) + dx, y_of(at) + dy)];
                    if (id <= 0 || places_[id].kind != Kind::land) continue;
                    fill_body(at, id);
                    return;
                }
            }
        }
        fill_body(at, add_place(at, Kind::land));
    }

    Recipe recipe_;
    Terrain terrain_;
    std::vector<int> ids_;
    Random random_;
    Noise wealth_;
    double province_area_;
    std::vector<Place> places_{1};
    std::vector<std::size_t> islets_;
    std::array<std::vector<std::pair<std::uint32_t, int>>, 5 * Terrain::highest_cost + 1> fronts_;
};

void link_neighbours(Geography& geography) {
    std::set<std::pair<int, int>> pairs;
    for_each_contact(geography.ids, true, [&](int a, int b) { pairs.insert({{a, b}, {b, a}}); });
    for (const auto& [a, b] : pairs) geography.places[a].neighbours.push_back(b);
}

/// Deserts and mountains lie inland, where the land is poor.
void mark_wasteland(Geography& geography, const Recipe& recipe) {
    const Noise dryness(recipe.seed * 16 + 8, 11, 1, 0);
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

Geography make_geography(const Recipe& recipe) {
    Geography geography = Surveyor(recipe).survey();
    link_neighbours(geography);
    mark_wasteland(geography, recipe);
    return geography;
}

}  // namespace mapbake::generator
