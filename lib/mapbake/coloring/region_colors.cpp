#include "mapbake/coloring/region_colors.hpp"

#include <algorithm>
#include <array>

#include "mapbake/io/cell_dates.hpp"
#include "mapbake/io/cell_numbers.hpp"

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

bool is_hex_color(std::string_view key) {
    return key.size() == 7 && key[0] == '#' && parse_color(key);
}

struct RampValues {
    /// One for each region; none at all if the keys are mostly something else.
    std::vector<std::optional<double>> numbers;
    RampDoubts doubts;
};

RampValues read_ramp_values(const std::vector<Region>& regions) {
    std::vector<std::size_t> indices;
    std::vector<std::string_view> cells;
    for (std::size_t index = 0; index < regions.size(); ++index) {
        const Region& region = regions[index];
        if (!region.is_used || means_no_data(region.key) || is_hex_color(region.key)) continue;
        indices.push_back(index);
        cells.push_back(region.key);
    }
    const auto count = [](const auto& values) {
        return std::ranges::count_if(values, [](const auto& value) { return value.has_value(); });
    };
    RampValues result;
    auto numbers = read_cell_numbers(cells);
    if (const CellDates days = count(numbers) < std::ssize(cells) ? read_dates(cells) : CellDates();
        count(days.dates) > count(numbers)) {
        std::ranges::transform(days.dates, numbers.begin(), [](const std::optional<Date>& date) {
            return date ? std::optional(date->year * 1e4 + date->month * 100 + date->day) : std::nullopt;
        });
        if (days.ambiguous) result.doubts.ambiguous_date = cells[*days.ambiguous];
    }
    if (2 * count(numbers) <= std::ssize(cells)) return {};
    result.numbers.resize(regions.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        result.numbers[indices[i]] = numbers[i];
        if (!numbers[i]) result.doubts.odd_keys.push_back(cells[i]);
    }
    return result;
}

}  // namespace

std::vector<std::optional<double>> read_numbers(const std::vector<Region>& regions) {
    return read_ramp_values(regions).numbers;
}

RampDoubts color_values(std::vector<Region>& regions) {
    const auto [numbers, doubts] = read_ramp_values(regions);
    std::vector<double> values;
    for (const auto& number : numbers) {
        if (number) values.push_back(*number);
    }
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    constexpr Rgb no_data = Rgb::hex(0xb4b4b4);
    // By rank, since a few huge values, such as capitals' populations, would leave the rest of a linear ramp blank.
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const auto rank = std::ranges::lower_bound(values, numbers[index].value_or(0)) - values.begin();
        const double position =
            values.size() > 1 ? static_cast<double>(rank) / static_cast<double>(values.size() - 1) : 0.5;
        if (regions[index].is_used) regions[index].color = numbers[index] ? ramp_color(position) : no_data;
    }
    for (Region& region : regions) {
        if (is_hex_color(region.key)) region.color = parse_color(region.key);
    }
    return doubts;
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
