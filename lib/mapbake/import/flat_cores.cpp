#include "mapbake/import/flat_cores.hpp"

namespace mapbake {

FlatPieces::FlatPieces(RunImage shades, const IdMap& listed)
    : shades_(std::move(shades)), pieces_(find_pieces(shades_)) {
    IdMap numbers;
    for (ConnectedPiece& piece : pieces_.list) {
        std::uint32_t number = numbers.get(piece.value);
        if (number == 0) {
            uses_.push_back({piece.value, listed.get(piece.value) != 0});
            numbers.set(piece.value, number = static_cast<std::uint32_t>(uses_.size()));
        }
        Use& use = uses_[piece.value = number - 1];
        use.build += piece.build;
        ++use.pieces;
        if (piece.build.pixels > 100 && piece.build.stroke_width() >= 6) use.is_fill = true;
    }
}

bool FlatPieces::is_crumbled() const {
    std::int64_t crumbs = 0;
    std::int64_t solids = 0;
    std::int64_t solid_pixels = 0;
    for (const auto& [use, build] : pieces_.list) {
        crumbs += static_cast<int>(build.pixels <= 4 && !uses_[use].is_listed);
        if (build.width() < 2) continue;
        ++solids;
        solid_pixels += build.pixels;
    }
    return crumbs > 10 * solids + 20 && solid_pixels * 10 > std::int64_t{shades_.width()} * shades_.height();
}

bool FlatPieces::is_exact() const {
    if (is_crumbled()) return false;
    Build all;
    for (const Use& use : uses_) all += use.build;
    std::int64_t line_perimeter = 0;
    std::int64_t river_perimeter = 0;
    std::int64_t marks = 0;
    for (const Use& use : uses_) {
        const Build& build = use.build;
        if (use.is_listed || build.pixels * 2 > all.pixels) continue;
        const Build rest{all.pixels - build.pixels, all.perimeter - build.perimeter};
        const double thinness = rest.width() / build.stroke_width();
        const bool is_blend = build.width() < 1.3 && thinness > 3;
        // A sea with rivers or straits is slender too, but has much of the picture, and few of its borders.
        const bool is_likely_ink = is_dark(use.shade) || build.perimeter * 3 > all.perimeter;
        const bool is_thin = is_likely_ink ? thinness > 1.5 : thinness > 4 && build.pixels * 5 < all.pixels;
        const bool is_line =
            is_thin && build.elongation() > (is_likely_ink ? 20 : 30) && build.perimeter * 25 > all.perimeter;
        const bool may_be_river = !is_blend && !is_dark(use.shade) && build.perimeter * 6 < all.perimeter;
        if (is_blend || is_line) (may_be_river ? river_perimeter : line_perimeter) += build.perimeter;
        if (is_blend || (thinness > 3 && use.pieces > 3 && is_grey(use.shade))) marks += use.pieces;
    }
    // Strips in many colours are provinces, unless they run along most borders.
    if (river_perimeter * 2 > all.perimeter) return false;
    return line_perimeter * 6 < all.perimeter && (marks < 3 || marks * 5 < std::ssize(pieces_.list));
}

std::vector<Shade> FlatPieces::lone_shades() const {
    std::vector<Shade> shades;
    if (is_crumbled()) return shades;
    for (const Use& use : uses_) {
        if (use.is_lone()) shades.push_back(premultiplied(use.shade));
    }
    return shades;
}

Cores FlatPieces::cores(int least_pixels) const {
    const auto is_core = [&](const Build& build, const Use& use) {
        if (use.is_listed && build.elongation() < 100) return true;
        if (build.pixels < least_pixels) return false;
        // A channel between two lines has an area's shade, however thin it is. The knots of thin lines do not.
        if (use.is_fill && build.pixels > 60) return true;
        const bool is_thin_ink = use.pieces > 20 && use.build.width() < 1.6;
        const bool may_be_line = build.pixels > 60 && use.build.elongation() > 40;
        return build.width() >= (is_thin_ink ? 3 : may_be_line ? 2.2 : 1.3);
    };
    Cores cores;
    std::vector<std::uint32_t> labels(pieces_.list.size());
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const auto& [use, build] = pieces_.list[i];
        if (!is_core(build, uses_[use])) continue;
        labels[i] = static_cast<std::uint32_t>(cores.list.size());
        cores.list.push_back({premultiplied(uses_[use].shade), build});
    }
    cores.labels = paint_pieces(shades_, pieces_, labels);
    return cores;
}

}  // namespace mapbake
