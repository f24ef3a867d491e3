#include "mapbake/import/import_picture.hpp"

#include <algorithm>

#include "mapbake/import/calm_cores.hpp"
#include "mapbake/import/flat_cores.hpp"
#include "mapbake/import/grouping.hpp"
#include "mapbake/import/noise.hpp"
#include "mapbake/import/sea_guess.hpp"
#include "mapbake/import/segment.hpp"
#include "mapbake/world/drawing_signs.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

constexpr int least_core_pixels = 12;

constexpr int dither_tolerance = 8;

Shade shade_for(std::uint32_t province_color) {
    return province_color == transparent_color ? 0 : province_color | opaque_shade;
}

ImportedPicture take_as_it_is(const RunImage& shades) {
    ImportedPicture result{.is_exact = true};
    IdMap numbers;
    result.labels = shades.transformed([&](Shade shade) {
        const std::uint32_t color = province_color_of_rgba(shade);
        if (numbers.get(color) == 0) {
            result.provinces.push_back({color});
            numbers.set(color, static_cast<std::uint32_t>(result.provinces.size()));
        }
        return numbers.get(color);
    });
    return result;
}

/// Whether the palette has the drawing's lines or blends too, as a table of all its colours does.
bool lists_ink(const std::vector<std::uint32_t>& palette, Drawing& drawing) {
    IdMap known;
    for (const std::uint32_t color : palette) known.set(color, 1);
    const RunImage colors = read_province_colors(drawing, Transparency::keep);
    return find_drawing_cause(colors) && !find_drawing_cause(colors, known);
}

/// Whether at least half of the palette, or of the areas, found their match.
bool fits_palette(const std::vector<std::optional<std::uint32_t>>& snapped, std::size_t colors) {
    std::vector<bool> is_used(colors);
    for (const auto& entry : snapped) {
        if (entry) is_used[*entry] = true;
    }
    const auto used = static_cast<std::size_t>(std::count(is_used.begin(), is_used.end(), true));
    return used > 0 && 2 * used >= std::min(colors, snapped.size() - 1);
}

/// Gives the areas the palette's shades, and joins those that get the same one in `groups`. False if it does not fit.
bool snap_to_palette(Areas& areas, const std::vector<std::uint32_t>& palette, int tolerance, DisjointSets& groups) {
    std::vector<Shade> shades(palette.size());
    std::ranges::transform(palette, shades.begin(), shade_for);
    const auto snapped = snap_shades(areas, shades, tolerance);
    if (!fits_palette(snapped, shades.size())) return false;
    DisjointSets sets(snapped.size());
    std::vector<int> firsts(shades.size());
    for (int i = 1; i < std::ssize(snapped); ++i) {
        if (!snapped[i]) {
            if (!snapped[groups.find(i)]) sets.join(i, groups.find(i));
            continue;
        }
        areas.list[i].core.shade = shades[*snapped[i]];
        int& first = firsts[*snapped[i]];
        sets.join(i, first = first == 0 ? i : first);
    }
    groups = std::move(sets);
    return true;
}

void list_provinces(const Areas& areas, int tolerance, ImportedPicture& result) {
    const std::vector<Surroundings> around = survey(areas);
    const auto has_faint_border = [&](const Surroundings& sides) { return sides.least_open_gap <= 2 * tolerance; };
    // An area of uneven shade may be two, but hardly in a picture whose other neighbours all differ clearly.
    const bool may_hide_borders = 20 * std::ranges::count_if(around, has_faint_border) > std::ssize(around);
    std::vector<std::uint32_t> numbers(areas.list.size());
    result.labels = areas.labels.transformed([&](std::uint32_t i) {
        if (numbers[i] != 0) return numbers[i];
        const Area& area = areas.list[i];
        const bool is_faint = has_faint_border(around[i]) || (may_hide_borders && 2 * area.spread > tolerance);
        const bool is_all_edge = area.core.is_rough || area.core.build.pixels * 6 < area.pixels;
        const bool is_rough = area.core.is_blot || (is_all_edge && (may_hide_borders || area.pixels < 600));
        const bool is_ink = area.core.is_blot && result.has_lines && shade_gap(area.core.shade, opaque_shade) < 200;
        result.provinces.push_back({province_color_of(area.core.shade), is_ink ? Kind::wasteland : Kind::land,
                                    tolerance > 0 ? is_faint || is_rough : area.core.is_blot && !result.has_lines});
        result.shared_pixels += area.pixels - area.core.build.pixels;
        return numbers[i] = static_cast<std::uint32_t>(result.provinces.size());
    });
}

std::size_t count_lost(const std::vector<Shade>& shades, const Areas& areas) {
    IdMap kept;
    for (const Area& area : areas.list) kept.set(area.core.shade, 1);
    return static_cast<std::size_t>(std::ranges::count_if(shades, [&](Shade shade) { return kept.get(shade) == 0; }));
}

ImportedPicture clean(Drawing& drawing, const PictureOptions& options) {
    const PictureNoise noise = measure_noise(drawing);
    MarkRules rules{noise.is_dithered ? dither_tolerance : noise.tolerance, options.min_area};
    const bool is_palette_sound = !options.palette.empty() && !lists_ink(options.palette, drawing);
    for (const std::uint32_t color : options.palette) {
        if (is_palette_sound) rules.listed.set(shade_for(color), 1);
    }
    const int least_pixels = std::min(options.min_area.value_or(least_core_pixels), least_core_pixels);
    Cores cores;
    std::vector<Shade> lone_shades;
    if (rules.tolerance == 0) {
        const FlatPieces pieces(read_province_pixels(drawing), rules.listed);
        const bool is_exact = pieces.is_exact();
        if (is_exact && options.rule != ProvinceRule::outlines && !options.min_area)
            return take_as_it_is(pieces.shades());
        if (!is_exact && is_shaded(drawing)) rules.tolerance = least_tolerance;
        if (rules.tolerance == 0) {
            cores = pieces.cores(least_pixels);
            lone_shades = pieces.lone_shades();
        }
    }
    drawing.premultiply();
    if (noise.is_dithered) drawing.blur();
    if (rules.tolerance > 0) cores = find_calm_cores(drawing, rules.tolerance, least_pixels);
    Areas areas = segment(drawing, std::move(cores), rules);

    ImportedPicture result{.is_noisy = rules.tolerance > 0, .has_lines = areas.are_outlined()};
    result.lost_colors = count_lost(lone_shades, areas);
    DisjointSets groups = group_by_shade(areas, rules.tolerance);
    bool is_by_color = are_shades_unique(areas, groups, rules.tolerance);
    if (is_by_color || is_palette_sound)
        result.uses_palette = snap_to_palette(areas, options.palette, rules.tolerance, groups);
    is_by_color = is_by_color || result.uses_palette;
    result.rule = options.rule.value_or(is_by_color ? ProvinceRule::colors : ProvinceRule::outlines);
    const std::size_t area_count = areas.list.size();
    if (result.rule == ProvinceRule::colors) areas.merge(groups);
    result.joined_areas = area_count - areas.list.size();
    list_provinces(areas, rules.tolerance, result);
    return result;
}

}  // namespace

ImportedPicture import_picture(RowSource& picture, const PictureOptions& options) {
    Drawing drawing(picture);
    ImportedPicture result = clean(drawing, options);
    if (result.is_exact) {
        IdMap painted;
        for (const DrawnProvince& province : result.provinces) painted.set(province.color, 1);
        result.uses_palette = std::ranges::any_of(options.palette, [&](auto color) { return painted.get(color) != 0; });
    }
    guess_water(result);
    return result;
}

}  // namespace mapbake
