#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapbake/core/runs.hpp"

/// What tells a drawing, which `import` must clean, from an image in which each colour is a province.
namespace mapbake {

/// A few strips of rows, spread over a picture of this height. They are all that a census needs.
std::vector<RowRange> sample_strips(int height);

/// Counts over some rows of a picture's colours.
struct RunCensus {
    std::int64_t pixels = 0;
    std::int64_t runs = 0;
    /// A fleeting colour is hardly ever more than a pixel wide, as blends and noise are.
    std::int64_t fleeting_colors = 0;
    std::int64_t fleeting_runs = 0;
    std::int64_t fleeting_pixels = 0;
    /// Short runs that are a little lighter, or darker, than both of their neighbours; by how much.
    std::vector<int> ripples;
    /// Long runs, and those of them that end at a clear edge and not in a faint step.
    std::int64_t long_runs = 0;
    std::int64_t sharp_ends = 0;
    /// The colours that every other run has, as the ink of an outline map does.
    std::vector<std::uint32_t> ubiquitous;

    /// Whether lossy compression, dithering or a scanner has left no area quite flat.
    [[nodiscard]] bool is_noisy() const;
};

/// The values of `colors` have a channel in each byte.
RunCensus take_census(const RunImage& colors, const std::vector<RowRange>& strips);

/// Why `colors`, from `read_province_colors`, are plainly a drawing: "it has soft edges, ...". Nothing if they may be
/// provinces. For those, it looks at a few hundred rows only.
std::optional<std::string> find_drawing_cause(const RunImage& colors);

}  // namespace mapbake
