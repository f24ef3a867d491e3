#include "land.hpp"

#include <fmt/core.h>

#include <array>

#include "coastline.hpp"
#include "histogram.hpp"
#include "masks.hpp"

namespace mapbake::generator {
namespace {

/// Light is land by custom, but a silhouette is dark. The sea has more of the edge, and islands outnumber lakes.
bool is_silhouette(const RunImage& light) {
    const Pieces pieces = find_pieces(light);
    const std::vector<int> on_edge = edge_pixels(light, pieces);
    std::array<double, 2> edge{};
    std::array<int, 2> enclosed{};
    for (std::size_t i = 0; i < pieces.list.size(); ++i) {
        edge.at(pieces.list[i].value) += on_edge[i];
        enclosed.at(pieces.list[i].value) += static_cast<int>(on_edge[i] == 0 && pieces.list[i].build.pixels >= 8);
    }
    const double light_edge = edge[1] / (edge[0] + edge[1]);
    return light_edge > 0.9 || (light_edge > 0.55 && enclosed[0] > enclosed[1]) ||
           (light_edge > 0.3 && enclosed[0] > 3 * enclosed[1] + 3);
}

/// Where the picture is to be cut in two.
struct Coast {
    /// The highest level of the lower side.
    int level = -1;
    bool is_lower_land = false;
    bool has_heights = false;
    /// The opaque part, or with `is_lower_land` the rest, is the land.
    bool is_in_alpha = false;
};

Coast find_coast(const Levels& levels, const std::string& file, Diagnostics& diagnostics) {
    const Histogram histogram(levels);
    const auto tones = histogram.find_two_tones();
    if (levels.meaning != Levels::Meaning::lightness) {
        // The middle halves a soft edge, but would drown any land that is paler than the commonest.
        const bool is_soft_edge =
            tones && tones->dark <= levels.tolerance && tones->light > levels.tolerance && tones->is_clean;
        return {is_soft_edge ? tones->middle : levels.tolerance};
    }
    // A sliver of transparency is a margin, and so are the corners around a mask of the globe.
    const auto pixels = static_cast<double>(levels.image.shape().pixels());
    if (levels.opaque && (static_cast<double>(count_set(*levels.opaque)) < 0.98 * pixels || histogram.is_uniform()) &&
        !(tones && tones->lesser_share > 0.2))
        return {.is_lower_land = levels.is_blue, .has_heights = !tones && !histogram.is_uniform(), .is_in_alpha = true};
    if (histogram.is_uniform()) return {histogram.quantile(1) < 32 || levels.is_blue ? 65535 : -1};
    if (tones) {
        return {tones->middle, !tones->has_hills && is_silhouette(mask_above(levels.image, tones->middle)),
                tones->has_hills};
    }
    if (const auto level = histogram.find_light_sea()) return {*level, true, true};
    if (const auto level = histogram.find_sea_level()) return {*level, false, true};
    const int level = histogram.quantile(0.4);
    diagnostics.warn("unsure-sea-level", {file},
                     fmt::format("these heights show no coast, so the sea is put at {}", level));
    return {level, false, true};
}

std::string describe_coast(const Coast& coast, const Levels& levels) {
    const std::string_view side = coast.is_lower_land ? "land" : "water";
    if (coast.is_in_alpha)
        return fmt::format("{}, with transparent {}", coast.has_heights ? "a heightmap" : "a mask", side);
    if (levels.meaning == Levels::Meaning::lack_of_blue) return fmt::format("a coloured map, with blue {}", side);
    if (levels.meaning == Levels::Meaning::lack_of_backdrop)
        return fmt::format("a coloured map, with {} in the colour of its edge", side);
    if (coast.level < 0 || coast.level == 65535) return "one flat shade";
    return fmt::format("{}, with {} up to grey {}", coast.has_heights ? "a heightmap" : "a mask", side, coast.level);
}

RunImage cut_at(const Coast& coast, const Levels& levels) {
    RunImage mask = coast.is_in_alpha && levels.opaque ? *levels.opaque : mask_above(levels.image, coast.level);
    if (coast.is_lower_land) mask = inverted(mask);
    return levels.opaque && !coast.is_in_alpha ? combined(mask, *levels.opaque, std::bit_and()) : mask;
}

std::optional<RunImage> find_outlined_land(const RunImage& mask, const Path& path, Diagnostics& diagnostics) {
    if (!is_line_drawing(mask)) return std::nullopt;
    auto land = fill_coastline(mask);
    if (!land) {
        diagnostics.warn("open-coastline", {path.string()},
                         "the land is only thin lines; if they are a coast, close its gaps or fill it in");
    }
    return land;
}

}  // namespace

Land read_land(const Path& path, const LandOptions& options, Storage& storage, Diagnostics& diagnostics) {
    Levels levels = read_levels(path, options.sea_level.has_value(), storage, diagnostics);
    Coast coast;
    if (options.sea_level) {
        const Histogram histogram(levels);
        const auto tones = histogram.find_two_tones();
        coast = {*options.sea_level, false, tones ? tones->has_hills : !histogram.is_uniform()};
    } else {
        coast = find_coast(levels, path.string(), diagnostics);
    }
    std::optional<RunImage> outlined;
    if (!options.sea_level && !coast.has_heights)
        outlined = find_outlined_land(cut_at(coast, levels), path, diagnostics);
    coast.is_lower_land = coast.is_lower_land != options.is_inverted;
    Land land;
    land.mask = !outlined ? cut_at(coast, levels) : options.is_inverted ? inverted(*outlined) : *outlined;
    land.description = outlined ? "a coastline, drawn as a line" : describe_coast(coast, levels);
    const std::int64_t pixels = count_set(land.mask);
    if (pixels == 0)
        throw InputError({path.string()}, fmt::format("this has no land: it is read as {}", land.description),
                         "no-land");
    land.description += fmt::format(
        "; {:.3g}% is land", 100 * static_cast<double>(pixels) / static_cast<double>(levels.image.shape().pixels()));
    if (coast.has_heights && !(coast.is_in_alpha && coast.is_lower_land)) land.heights = std::move(levels.image);
    return land;
}

}  // namespace mapbake::generator
