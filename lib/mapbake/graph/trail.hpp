#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "mapbake/model/geometry.hpp"

namespace mapbake {

/// The indexes of its two ends. They may be the same, and two edges may have the same ends.
using Edge = std::array<int, 2>;

/// Only loops that share edges make a network hard. Each such tangle is swept from one side to the other.
namespace trail_limits {
/// The most edges that the sweep may cut at once.
constexpr int width = 15;
/// The most partial trails that one call tries, which takes a few seconds.
constexpr std::int64_t steps = 30'000'000;
}  // namespace trail_limits

/// The edges of a longest walk that uses none twice, in walking order. It is exact: past `trail_limits` it throws
/// InputError. The vertices' positions only steer the search.
std::vector<int> longest_trail(std::span<const Vec> vertices, std::span<const Edge> edges);

}  // namespace mapbake
