#pragma once

#include <span>
#include <vector>

#include "growth.hpp"
#include "random.hpp"

namespace mapbake::generator {

/// A place for a capital.
struct Site {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    /// How much it wants one.
    float weight = 0;
};

/// Shares `count` between things by their weights. Each gets at least 1, and beyond that at most its `most`.
std::vector<int> apportion(const std::vector<double>& weights, const std::vector<int>& most, int count);

/// Appends `count` different ones of the `sites`, spread as their weights are. Each gets the id `first_id` plus its
/// place in `capitals`. The sites are reordered.
void spread_capitals(std::span<Site> sites, int count, std::uint32_t first_id, Random& random,
                     std::vector<Step>& capitals);

}  // namespace mapbake::generator
