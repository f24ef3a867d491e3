#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapbake/core/id_map.hpp"
#include "mapbake/core/runs.hpp"

/// What tells a drawing, which `import` must clean, from an image in which each colour is a province.
namespace mapbake {

/// A few strips of rows, spread over a picture of this height. They are all that a census needs.
std::vector<RowRange> sample_strips(int height);

/// Counts over some rows of a picture's colours.
struct RunCensus {
    std::int64_t pixels = 0;
    std::int64_t runs = 0;
    std::int64_t colors = 0;
    /// A fleeting colour is hardly ever more than a pixel wide, as blends and noise are.
    std::int64_t fleeting_colors = 0;
    std::int64_t fleeting_runs = 0;
    std::int64_t fleeting_pixels = 0;
    /// The runs of one pixel, of the colours that have mostly such; and how many colours those are.
    std::int64_t dots = 0;
    std::int64_t dotted_colors = 0;
    /// Short runs that are a little lighter, or darker, than both of their neighbours; by how much.
    std::vector<int> ripples;
    /// Short runs among many others, in the colour of the last but one.
    std::int64_t alternations = 0;
    /// Long runs, and those of them that end at a clear edge and not in a faint step.
    std::int64_t long_runs = 0;
    std::int64_t sharp_ends = 0;
    /// The colours that every other run has, as the ink of an outline map does.
    std::vector<std::uint32_t> ubiquitous;

    /// Whether lossy compression, dithering or a scanner has left no area quite flat.
    [[nodiscard]] bool is_noisy() const;
};

/// The values of `colors` have a channel in each byte. Those in `known` are never fleeting, dotted or ubiquitous.
RunCensus take_census(const RunImage& colors, const std::vector<RowRange>& strips, const IdMap& known = {});

/// Why `colors`, from `read_province_colors`, are plainly a drawing: "this is a drawing with soft edges, ...". Nothing
/// if they may be provinces, for which it looks at 150 rows or so. The colours in `known` are provinces for certain.
std::optional<std::string> find_drawing_cause(const RunImage& colors, const IdMap& known = {});

/// Throws that cause as an InputError about `file`, with the code "bare-drawing".
void refuse_drawing(const RunImage& colors, const std::string& file);

}  // namespace mapbake
