#include "growth.hpp"

#include <array>
#include <bit>
#include <utility>

namespace mapbake::generator {
namespace {

/// Dijkstra's search, with a ring of buckets for its queue. Of two steps at one time, the one queued first wins.
class Growth {
public:
    Growth(Terrain& terrain, std::vector<Step> capitals)
        : terrain_(terrain), west_of_first_(terrain.wraps() ? terrain.width() - 1 : 0) {
        front_at(time_) = std::move(capitals);
    }

    void run() {
        constexpr std::size_t lead = 12;
        for (std::size_t idle = 0; idle < fronts_.size(); ++time_) {
            std::vector<Step>& front = front_at(time_);
            idle = front.empty() ? idle + 1 : 0;
            for (std::size_t i = 0; i < front.size(); ++i) {
                // The steps of a front lie all over the map.
                const Step coming = front[std::min(i + lead, front.size() - 1)];
                for (const int dy : {-1, 0, 1}) __builtin_prefetch(terrain_.row(coming.y + dy) + coming.x);
                take(front[i]);
            }
            front.clear();
        }
    }

private:
    std::vector<Step>& front_at(std::uint32_t time) { return fronts_[time % fronts_.size()]; }

    void take(Step step) {
        Plot* const own_row = terrain_.row(step.y);
        if (own_row[step.x].id < Plot::first_time) return;
        own_row[step.x].give(step.id);
        const auto is_own_element = [own = own_row[step.x]](Plot plot) { return plot.is_land == own.is_land; };
        const int last = terrain_.width() - 1;
        const std::array<int, 3> columns{step.x == 0 ? west_of_first_ : step.x - 1, step.x,
                                         step.x == last ? last - west_of_first_ : step.x + 1};
        for (int dy = -1; dy <= 1; ++dy) {
            const int y = std::clamp(step.y + dy, 0, terrain_.height() - 1);
            Plot* const row = terrain_.row(y);
            for (const int x : columns) {
                const bool is_diagonal = dy != 0 && x != step.x;
                const std::uint32_t arrival = time_ + row[x].cost * (is_diagonal ? 2U : 5U);
                if (arrival >= row[x].id || !is_own_element(row[x])) continue;
                // A diagonal step needs a path along the sides, or provinces would hang together by corners.
                if (is_diagonal && own_row[x].id != step.id && row[step.x].id != step.id) continue;
                row[x].give(arrival);
                front_at(arrival).push_back({static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), step.id});
            }
        }
    }

    Terrain& terrain_;
    int west_of_first_;
    std::uint32_t time_ = Plot::first_time;
    std::array<std::vector<Step>, std::bit_ceil(5U * Plot::highest_cost + 1)> fronts_;
};

}  // namespace

void grow_provinces(Terrain& terrain, std::vector<Step> capitals) {
    Growth(terrain, std::move(capitals)).run();
}

std::size_t fill_body(Terrain& terrain, int x, int y, std::uint32_t id) {
    const Plot first = terrain.row(y)[x];
    const auto belongs = [first](Plot plot) { return plot.id == first.id && plot.is_land == first.is_land; };
    const int width = terrain.width();
    std::size_t count = 0;
    for (std::vector<std::pair<int, int>> seeds{{x, y}}; !seeds.empty();) {
        auto [start, line] = seeds.back();
        seeds.pop_back();
        Plot* const row = terrain.row(line);
        if (!belongs(row[start])) continue;
        while (start > 0 && belongs(row[start - 1])) --start;
        int end = start;
        for (; end < width && belongs(row[end]); ++end) row[end].give(id);
        count += end - start;
        if (start == 0) seeds.emplace_back(width - 1, line);
        if (end == width) seeds.emplace_back(0, line);
        for (const int next : {line - 1, line + 1}) {
            const Plot* const beside = terrain.row(next);
            for (const Plot* at = beside + start; (at = std::find_if(at, beside + end, belongs)) != beside + end;
                 at = std::find_if_not(at, beside + end, belongs))
                seeds.emplace_back(at - beside, next);
        }
    }
    return count;
}

}  // namespace mapbake::generator
