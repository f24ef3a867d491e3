#include "mapbake/labels/parts.hpp"

#include "mapbake/core/disjoint_sets.hpp"

namespace mapbake {
namespace {

/// Joins the pieces of one region that reach the same square of a coarse grid, or two that touch.
class Proximity {
public:
    Proximity(int width, int height, int square)
        : square_(square),
          across_(width / square + 3),
          firsts_(static_cast<std::size_t>(across_) * (height / square + 3), -1) {}

    /// Gives the number of a visit that stands for the stretch.
    int add(const Stretch& stretch, std::uint32_t region) {
        const int row = (stretch.y / square_ + 1) * across_ + 1;
        int visit = -1;
        for (int square = row + stretch.start / square_; square <= row + (stretch.end - 1) / square_; ++square) {
            visit = find(square, region);
            if (visit >= 0) continue;
            visit = static_cast<int>(visits_.size());
            visits_.push_back({region, square, std::exchange(firsts_[square], visit)});
        }
        return visit;
    }

    [[nodiscard]] DisjointSets groups() const {
        DisjointSets sets(visits_.size());
        for (int visit = 0; visit < std::ssize(visits_); ++visit) {
            for (const int step : {1, across_ - 1, across_, across_ + 1}) {
                const int other = find(visits_[visit].square + step, visits_[visit].region);
                if (other >= 0) sets.join(visit, other);
            }
        }
        return sets;
    }

    [[nodiscard]] std::size_t count() const { return visits_.size(); }
    [[nodiscard]] std::uint32_t region_of(int visit) const { return visits_[visit].region; }

private:
    /// One region's presence in one square.
    struct Visit {
        std::uint32_t region = 0;
        int square = 0;
        int next = -1;
    };

    [[nodiscard]] int find(int square, std::uint32_t region) const {
        int visit = firsts_[square];
        while (visit >= 0 && visits_[visit].region != region) visit = visits_[visit].next;
        return visit;
    }

    int square_;
    int across_;
    std::vector<int> firsts_;
    std::vector<Visit> visits_;
};

}  // namespace

Territories::Territories(const RunImage& lookup, const Palette& palette)
    : regions(lookup.transformed([&](std::uint32_t id) {
          return palette[id].region == 0 && palette[id].kind != Kind::land ? open : palette[id].region;
      })),
      island_gap(std::max(static_cast<int>(std::sqrt(1.0 * lookup.width() * lookup.height()) / 280), 12)) {
    Proximity proximity(lookup.width(), lookup.height(), island_gap);
    std::vector<std::pair<Stretch, int>> stretches;
    regions.for_each_run([&](int y, int start, const Run& run) {
        const Stretch stretch{y, start, run.end};
        if (run.value != 0 && run.value != open) stretches.emplace_back(stretch, proximity.add(stretch, run.value));
    });
    DisjointSets groups = proximity.groups();
    std::vector<int> numbers(proximity.count(), -1);
    for (const auto& [stretch, visit] : stretches) {
        int& number = numbers[groups.find(visit)];
        if (number < 0) {
            number = static_cast<int>(parts.size());
            parts.push_back({.region = static_cast<std::uint16_t>(proximity.region_of(visit))});
        }
        Part& part = parts[number];
        part.area += stretch.end - stretch.start;
        part.box.add(Box{1.0 * stretch.start, 1.0 * stretch.y, 1.0 * stretch.end, stretch.y + 1.0});
        part.stretches.push_back(stretch);
    }
}

std::map<std::uint16_t, const Part*> Territories::largest_parts() const {
    std::map<std::uint16_t, const Part*> largest;
    for (const Part& part : parts) {
        const Part*& known = largest.try_emplace(part.region, &part).first->second;
        if (part.area > known->area) known = &part;
    }
    return largest;
}

}  // namespace mapbake
