#include "mapbake/coloring/region_colors.hpp"

#include <algorithm>
#include <array>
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

/// Without the signs and spaces that spreadsheets put around and between digits.
std::string bare_number(std::string_view key) {
    std::string text(key);
    for (const std::string_view mark : {" ", "\xC2\xA0", "\xE2\x80\xAF", "'", "%", "$", "€", "£"}) {
        std::string rest;
        for (std::size_t at = 0; at < text.size();) {
            const std::size_t found = std::min(text.find(mark, at), text.size());
            rest.append(text, at, found - at);
            at = found + mark.size();
        }
        text = std::move(rest);
    }
    return text;
}

/// Whether `text` can only be meant with a decimal comma, as `12,5`, `1.234,500` and `1.234.567` are.
bool shows_decimal_comma(std::string_view text) {
    const std::size_t comma = text.rfind(',');
    const std::size_t point = text.rfind('.');
    if (comma == std::string_view::npos) return point != text.find('.');
    if (point != std::string_view::npos) return point < comma;
    return leading_digits(text.substr(comma + 1)).size() != 3 || text.starts_with("0,");
}

bool means_no_data(std::string_view key) {
    constexpr std::array<std::string_view, 7> words{"-", "?", "n/a", "na", "nan", "none", "null"};
    return std::ranges::find(words, to_lower(key)) != words.end() || (key.starts_with('#') && !parse_color(key));
}

}  // namespace

std::vector<std::optional<double>> read_numbers(const std::vector<Region>& regions) {
    const bool has_decimal_comma = std::ranges::any_of(
        regions, [](const Region& region) { return region.is_used && shows_decimal_comma(bare_number(region.key)); });
    std::vector<std::optional<double>> numbers(regions.size());
    for (std::size_t index = 0; index < regions.size(); ++index) {
        if (!regions[index].is_used || means_no_data(regions[index].key)) continue;
        std::string text = bare_number(regions[index].key);
        std::erase(text, has_decimal_comma ? '.' : ',');
        std::ranges::replace(text, ',', '.');
        numbers[index] = parse_number(text);
        if (!numbers[index]) return {};
    }
    return numbers;
}

void color_values(std::vector<Region>& regions) {
    for (Region& region : regions) {
        if (region.key.size() == 7 && region.key[0] == '#') region.color = parse_color(region.key);
    }
    const auto numbers = read_numbers(regions);
    std::vector<double> values;
    for (const auto& number : numbers) {
        if (number) values.push_back(*number);
    }
    if (values.empty()) return;
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    constexpr Rgb no_data = Rgb::hex(0xb4b4b4);
    // By rank, since a few huge values, such as capitals' populations, would leave the rest of a linear ramp blank.
    for (std::size_t index = 0; index < regions.size(); ++index) {
        const auto rank = std::ranges::lower_bound(values, numbers[index].value_or(0)) - values.begin();
        const double position =
            values.size() > 1 ? static_cast<double>(rank) / static_cast<double>(values.size() - 1) : 0.5;
        if (regions[index].is_used) regions[index].color = numbers[index] ? ramp_color(position) : no_data;
    }
}

void color_apart(std::vector<Region>& regions, std::span<const Rgb> reserved) {
    constexpr int enough = 90;
    constexpr unsigned attempts = 40;
    for (Region& region : regions) {
        if (!region.is_used || region.color) continue;
        int best = -1;
        for (unsigned attempt = 0; attempt < attempts && best < enough; ++attempt) {
            const Rgb candidate = generated_color(region.key, attempt);
            int nearest = enough;
            for (const Rgb color : reserved) nearest = std::min(nearest, difference(candidate, color) * 3 / 2);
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
