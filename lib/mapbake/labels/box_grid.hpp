#pragma once

#include <unordered_map>
#include <vector>

#include "mapbake/model/box.hpp"

namespace mapbake {

/// Finds the numbered boxes that meet another.
class BoxGrid {
public:
    void add(const Box& box) {
        for_each_square(box, [&](std::int64_t square) { squares_[square].push_back(static_cast<int>(boxes_.size())); });
        boxes_.push_back(box);
    }

    /// In the order of adding.
    [[nodiscard]] std::vector<int> meeting(const Box& box) const {
        std::vector<int> found;
        for_each_square(box, [&](std::int64_t square) {
            const auto members = squares_.find(square);
            if (members == squares_.end()) return;
            std::ranges::copy_if(members->second, std::back_inserter(found),
                                 [&](int other) { return boxes_[other].meets(box); });
        });
        std::ranges::sort(found);
        found.erase(std::unique(found.begin(), found.end()), found.end());
        return found;
    }

    [[nodiscard]] const Box& operator[](int number) const { return boxes_[number]; }

private:
    template <class Visit>
    static void for_each_square(const Box& box, const Visit& visit) {
        if (box.is_empty()) return;
        const auto square = [](double at) { return static_cast<std::int64_t>(std::floor(at / 128)); };
        for (std::int64_t y = square(box.top); y <= square(box.bottom); ++y) {
            for (std::int64_t x = square(box.left); x <= square(box.right); ++x) visit(y * 65536 + x);
        }
    }

    std::vector<Box> boxes_;
    std::unordered_map<std::int64_t, std::vector<int>> squares_;
};

}  // namespace mapbake
