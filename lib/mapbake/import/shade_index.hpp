#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "mapbake/import/drawing.hpp"

namespace mapbake {

/// Finds the shades that are within a fixed radius of a given one, in every channel.
class ShadeIndex {
public:
    explicit ShadeIndex(int radius) : radius_(radius) {}

    /// Does nothing if `shade` is there already.
    void add(Shade shade, std::uint32_t number) {
        auto& entries = cells_[cell_of(shade, 0, 0, 0)];
        if (std::ranges::find(entries, shade, &Entry::shade) == entries.end()) entries.push_back({shade, number});
    }

    struct Match {
        std::uint32_t number = 0;
        int gap = 0;
    };

    /// The nearest first.
    [[nodiscard]] std::vector<Match> near(Shade shade) const {
        std::vector<Match> matches;
        for (int i = 0; i < (radius_ == 0 ? 1 : 27); ++i) {
            const auto cell = cells_.find(cell_of(shade, (i + 1) % 3 - 1, (i / 3 + 1) % 3 - 1, (i / 9 + 1) % 3 - 1));
            if (cell == cells_.end()) continue;
            for (const Entry& entry : cell->second) {
                if (const int gap = shade_gap(shade, entry.shade); gap <= radius_)
                    matches.push_back({entry.number, gap});
            }
        }
        std::ranges::sort(matches, {}, [](const Match& match) { return std::pair(match.gap, match.number); });
        return matches;
    }

private:
    struct Entry {
        Shade shade = 0;
        std::uint32_t number = 0;
    };

    [[nodiscard]] int cell_of(Shade shade, int red, int green, int blue) const {
        const auto step = [&](unsigned shift) { return static_cast<int>(shade >> shift & 255U) / (radius_ + 1); };
        return ((step(0) + red) * 512 + step(8) + green) * 512 + step(16) + blue;
    }

    int radius_;
    std::unordered_map<int, std::vector<Entry>> cells_;
};

}  // namespace mapbake
