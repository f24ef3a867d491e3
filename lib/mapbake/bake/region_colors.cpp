#include "mapbake/bake/region_colors.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

/// Lightness falls all the way, so the order survives grey print and colour blindness.
Rgb ramp_color(double position) {
    constexpr std::array stops{Rgb::hex(0xfbf0b2), Rgb::hex(0xf4b95c), Rgb::hex(0xe0703c), Rgb::hex(0xaa2f48),
                               Rgb::hex(0x4d1548)};
    const double scaled = position * (stops.size() - 1);
    const auto index = std::min(static_cast<std::size_t>(scaled), stops.size() - 2);
    return mix(stops.at(index), stops.at(index + 1), scaled - static_cast<double>(index));
}

/// Takes `12,5` as a decimal, and `12,500` as thousands.
std::optional<double> number_in(std::string_view key) {
    std::string text(trim(key, " %"));
    if (text.find('.') == std::string::npos && std::ranges::count(text, ',') == 1 &&
        text.size() - text.find(',') != 4) {
        std::ranges::replace(text, ',', '.');
    }
    std::erase(text, ',');
    return parse_number(text);
}

int difference(Rgb a, Rgb b) {
    return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b);
}

}  // namespace

void color_values(std::vector<Region>& regions) {
    for (Region& region : regions) {
        if (region.key.size() == 7 && region.key[0] == '#') region.color = parse_color(region.key);
    }
    std::vector<double> values;
    for (const Region& region : regions) {
        if (!region.is_used) continue;
        const auto value = number_in(region.key);
        if (!value || region.color) return;
        values.push_back(*value);
    }
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    // By rank, since a few huge values, such as capitals' populations, would leave the rest of a linear ramp blank.
    for (Region& region : regions) {
        if (!region.is_used) continue;
        const auto rank = std::ranges::lower_bound(values, number_in(region.key).value_or(0)) - values.begin();
        region.color =
            ramp_color(values.size() > 1 ? static_cast<double>(rank) / static_cast<double>(values.size() - 1) : 0.5);
    }
}

void color_apart(std::vector<Region>& regions) {
    constexpr int enough = 90;
    constexpr unsigned attempts = 40;
    for (Region& region : regions) {
        if (!region.is_used || region.color) continue;
        int best = -1;
        for (unsigned attempt = 0; attempt < attempts && best < enough; ++attempt) {
            const Rgb candidate = generated_color(region.key, attempt);
            int nearest = enough;
            for (const std::uint32_t other : region.neighbours) {
                if (const auto& color = regions[other].color)
                    nearest = std::min(nearest, difference(candidate, *color));
            }
            if (nearest <= best) continue;
            best = nearest;
            region.color = candidate;
        }
    }
}

}  // namespace mapbake
