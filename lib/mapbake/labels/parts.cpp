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

    /// Gives the number of a visit that stands for the span.
    int add(const RowSpan& span, std::uint32_t region) {
        const int row = (span.y / square_ + 1) * across_ + 1;
        int visit = -1;
        for (int square = row + span.start / square_; square <= row + (span.end - 1) / square_; ++square) {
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
    std::vector<std::pair<RowSpan, int>> spans;
    regions.for_each_run([&](int y, int start, const Run& run) {
        const RowSpan span{y, start, run.end};
        if (run.value != 0 && run.value != open) spans.emplace_back(span, proximity.add(span, run.value));
    });
    DisjointSets groups = proximity.groups();
    std::vector<int> numbers(proximity.count(), -1);
    for (const auto& [span, visit] : spans) {
        int& number = numbers[groups.find(visit)];
        if (number < 0) {
            number = static_cast<int>(parts.size());
            parts.push_back({.region = static_cast<std::uint16_t>(proximity.region_of(visit))});
        }
        Part& part = parts[number];
        part.area += span.end - span.start;
        part.box.add(Box{1.0 * span.start, 1.0 * span.y, 1.0 * span.end, span.y + 1.0});
        part.spans.push_back(span);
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
