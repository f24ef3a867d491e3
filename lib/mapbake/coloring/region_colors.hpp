#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "mapbake/core/color.hpp"

/// Colours for the values of a map mode that have none of their own.
namespace mapbake {

struct Region {
    std::string_view key;
    std::optional<Rgb> color;
    bool is_used = false;
    /// Indices of the regions that it touches.
    std::vector<std::uint32_t> neighbours;
};

/// The number of each region, in the notation of all of them together. Empty unless every used one is a number or
/// says that there is none.
std::vector<std::optional<double>> read_numbers(const std::vector<Region>& regions);

/// Colours the used regions by what their keys say: `#RRGGBB` is that colour, and if they are all numbers, each gets
/// its place on a ramp from pale to dark. Among numbers, words such as `n/a` are grey.
void color_values(std::vector<Region>& regions);

/// Gives each used region that has no colour a generated one that stands out from those of its neighbours, and
/// from the `reserved` ones, such as the sea's.
void color_apart(std::vector<Region>& regions, std::span<const Rgb> reserved);

}  // namespace mapbake
