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

kernels::LineParameters make_line(BorderClass border, const Style& style, const ShadingUnits& units) {
    const Line& line = line_of(border, style);
    const double blur = units.pixel + line.smoothness;
    const double from = is_shore(border) ? 0 : -line.width / 2;
    // A shore line blurs only outwards, to leave the land alone.
    const double inner_blur = is_shore(border) ? units.pixel : blur;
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
            .province = make_line(BorderClass::province, style, units),
            .sea = make_line(BorderClass::sea, style, units),
            .country = make_line(BorderClass::country, style, units),
            .coast = make_line(BorderClass::coast, style, units),
            .lake = make_line(BorderClass::lake, style, units)};
}

double line_reach(BorderClass line, const Style& style, double pixel) {
    const Line& look = line_of(line, style);
    if (!is_drawn(look)) return 0;
    const double outwards = look.width + look.smoothness;
    return (is_shore(line) ? outwards : outwards / 2) + pixel / 2;
}

double glow_reach(const Style& style, double pixel) {
    const double gradient = style.gradient.enabled ? style.gradient.start + style.gradient.width + pixel : 0;
    return std::max(gradient, style.shallows.enabled ? style.shallows.width + pixel : 0);
}

double shading_reach(const Style& style, double scale) {
    return std::max(glow_reach(style, 1 / scale), std::ranges::max(line_reaches(style, 1 / scale))) + 2 / scale;
}

std::array<double, 3> line_reaches(const Style& style, double pixel) {
    using enum BorderClass;
    const auto reach = [&](BorderClass line) { return line_reach(line, style, pixel); };
    return {reach(country), std::max(reach(province), reach(sea)), std::max(reach(coast), reach(lake))};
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
