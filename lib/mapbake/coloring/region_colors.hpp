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

/// The number of each region, in the notation of all of them together; for dates, one that sorts as they do. Empty
/// unless most of the used ones that say anything are numbers, or dates.
std::vector<std::optional<double>> read_numbers(const std::vector<Region>& regions);

struct RampDoubts {
    /// They are neither numbers, nor a way to say that there is none.
    std::vector<std::string_view> odd_keys;
    /// One that was taken to have its day first, and might have its month first; or empty.
    std::string_view ambiguous_date;
};

/// Colours the used regions by what their keys say: `#RRGGBB` is that colour, and those that `read_numbers` reads get
/// their places on a ramp from pale to dark. Among those, the others are grey.
RampDoubts color_values(std::vector<Region>& regions);

/// Gives each used region that has no colour a generated one that stands out from those of its neighbours, and
/// from the `reserved` ones, such as the sea's.
void color_apart(std::vector<Region>& regions, std::span<const Rgb> reserved);

}  // namespace mapbake
