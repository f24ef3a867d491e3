#include "mapbake/raster/shading.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace mapbake {
namespace {

int weight(double fraction) {
    return static_cast<int>(std::lround(fraction * int{kernels::WHOLE}));
}

kernels::Ramp make_ramp(double start, double length, double units) {
    const int first = std::min(static_cast<int>(std::lround(start * units)), kernels::FAR_AWAY - 1);
    const int steps =
        std::clamp(static_cast<int>(std::lround(length * units)), 1, kernels::FAR_AWAY - std::max(first, 0));
    const int shift = 15 - static_cast<int>(std::bit_width(static_cast<unsigned>(steps)));
    const int reached = steps << shift;
    return {first, steps, shift, (kernels::WHOLE - reached) * 32768 / reached};
}

kernels::Tint make_tint(bool is_enabled, Rgb color, double strength) {
    return {{color.r, color.g, color.b}, is_enabled ? weight(strength) : 0};
}

bool is_drawn(const Line& line) {
    return line.enabled && line.width > 0 && line.opacity > 0;
}

kernels::LineParameters make_line(const Line& line, LinePlacement placement, const ShadingUnits& units) {
    const double blur = units.pixel + line.smoothness;
    const double from = placement == LinePlacement::centred ? -line.width / 2 : 0;
    // A shore line blurs only outwards, to leave the land alone.
    const double inner_blur = placement == LinePlacement::centred ? blur : units.pixel;
    return {{line.color.r, line.color.g, line.color.b},
            is_drawn(line) ? weight(line.opacity) : 0,
            make_ramp(from - inner_blur / 2, inner_blur, units.line),
            make_ramp(from + line.width - inner_blur / 2, blur, units.line)};
}

}  // namespace

kernels::ShadingParameters shading_parameters(const Style& style, const ShadingUnits& units) {
    const Gradient& gradient = style.gradient;
    const double squeeze = std::min(1.0, units.farthest / std::max(gradient.start + gradient.width, 1e-3));
    return {.gradient = make_ramp(gradient.start * squeeze, gradient.width * squeeze, units.glow),
            .border = make_tint(gradient.enabled, gradient.border_color, gradient.border_strength),
            .interior = make_tint(gradient.enabled, gradient.inner_color, gradient.inner_strength),
            .depth = make_ramp(0, std::min(style.shallows.width, units.farthest), units.glow),
            .shallows = make_tint(style.shallows.enabled && style.shallows.width > 0, style.shallows.color,
                                  style.shallows.strength),
            .province = make_line(style.province_line, LinePlacement::centred, units),
            .sea = make_line(style.sea_line, LinePlacement::centred, units),
            .country = make_line(style.country_line, LinePlacement::centred, units),
            .coast = make_line(style.coast_line, LinePlacement::on_water, units),
            .lake = make_line(style.lake_line, LinePlacement::on_water, units)};
}

double line_reach(const Line& line, LinePlacement placement, double pixel) {
    if (!is_drawn(line)) return 0;
    const double outwards = line.width + line.smoothness;
    return (placement == LinePlacement::centred ? outwards / 2 : outwards) + pixel / 2;
}

std::array<double, 3> line_reaches(const Style& style, double pixel) {
    const auto wider = [&](const Line& a, const Line& b, LinePlacement placement) {
        return std::max(line_reach(a, placement, pixel), line_reach(b, placement, pixel));
    };
    return {line_reach(style.country_line, LinePlacement::centred, pixel),
            wider(style.province_line, style.sea_line, LinePlacement::centred),
            wider(style.coast_line, style.lake_line, LinePlacement::on_water)};
}

std::array<int, 3> wide_line_squares(const Style& style) {
    std::array<int, 3> squares{};
    std::ranges::transform(line_reaches(style, 1), squares.begin(), [](double reach) {
        const double to_center = reach + 0.5;
        return to_center <= 2 ? 0 : static_cast<int>(to_center * to_center) + 1;
    });
    return squares;
}

}  // namespace mapbake
