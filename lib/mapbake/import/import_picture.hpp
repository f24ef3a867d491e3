#pragma once

#include <optional>
#include <vector>

#include "mapbake/core/kind.hpp"
#include "mapbake/core/runs.hpp"

/// Finds the provinces in a drawing.
///
/// 1. *Cores* are what surely belongs to one area: pieces of one exact shade (flat_cores), or in a noisy picture, calm
///    ones (calm_cores). What is too wide to be a line, and yet has no core, becomes one (blots).
/// 2. The other pixels are shared out between the cores (share_out), which gives *areas* and their borders (contacts).
///    A core that has leaked through a line is cut (gaps).
/// 3. Areas that turn out to be wide lines, lettering or specks (marks) lose their cores, and 2 is repeated (segment).
/// 4. Each area is a province, or each colour is (grouping). Some are guessed to be water (sea_guess).
namespace mapbake {

/// What makes a province: a colour wherever it is, or a connected area.
enum class ProvinceRule { colors, outlines };

struct PictureOptions {
    /// Without it, the picture decides.
    std::optional<ProvinceRule> rule;
    /// Smaller areas go to their neighbours. Without it, what is a speck depends on the picture.
    std::optional<int> min_area;
    /// The colours to snap to, as `read_province_colors` gives them. They are ignored if the picture has few of them.
    std::vector<std::uint32_t> palette;
};

struct DrawnProvince {
    /// Packed, or `transparent_color`.
    std::uint32_t color = 0;
    /// A guess.
    Kind kind = Kind::land;
    /// Noise hides whether it is one province, or where it ends.
    bool is_doubtful = false;
};

struct ImportedPicture {
    /// Each pixel's province, from 1, in the order of their first pixels.
    RunImage labels;
    std::vector<DrawnProvince> provinces;
    ProvinceRule rule = ProvinceRule::colors;
    /// There was nothing to clean, and `labels` are the picture's own colours.
    bool is_exact = false;
    bool is_noisy = false;
    bool has_lines = false;
    bool uses_palette = false;
    /// Pixels of lines, blends, lettering and specks, which went to the provinces beside them.
    std::int64_t shared_pixels = 0;
    /// Of those lines and specks, how many had a colour of their own, as a province would.
    std::size_t lost_colors = 0;
    /// Areas that are part of a province only because they share its colour.
    std::size_t joined_areas = 0;
};

/// `picture` is rgb8 or rgba8, and may be changed. The result does not depend on the number of threads.
ImportedPicture import_picture(RowSource& picture, const PictureOptions& options = {});

}  // namespace mapbake
