#include "mapbake/scene/legend_rows.hpp"

#include <fmt/core.h>

#include <map>

#include "mapbake/coloring/region_colors.hpp"
#include "mapbake/core/text.hpp"

namespace mapbake {

LegendRows::LegendRows(const MapData& map, std::string_view mode, const Territories& territories, const Box& frame,
                       const Style& style, bool is_highlighted)
    : title_(display_name(mode)) {
    if (!is_needed(mode)) return;
    std::map<std::uint16_t, std::int64_t> areas;
    for (const Part& part : territories.parts) {
        const auto is_shown = [&](const RowSpan& span) {
            const Box box{1.0 * span.start, 1.0 * span.y, 1.0 * span.end, span.y + 1.0};
            const Vec turn{1.0 * territories.regions.width(), 0};
            return box.meets(frame.grown(-0.5)) || box.moved(turn).meets(frame.grown(-0.5)) ||
                   box.moved(turn * -1).meets(frame.grown(-0.5));
        };
        if (std::ranges::any_of(part.spans, is_shown)) areas[part.region] += part.area;
    }
    // A highlight may have muted some of a region, or all of it.
    std::vector<std::optional<Rgb>> colors(map.representatives().size());
    for (const PaletteEntry& entry : map.palette) {
        if (!colors[entry.region] && (!is_highlighted || entry.color != style.highlight.others))
            colors[entry.region] = entry.color;
    }
    std::vector<Region> regions;
    std::vector<std::pair<double, LegendRow>> ranked;
    for (const auto& [region, area] : areas) {
        if (!colors[region]) continue;
        const auto [key, name] = map.region(region);
        // Between the colour at a region's border and that inside it, unless the inside has none left.
        const Rgb color = *colors[region];
        regions.push_back({.key = key, .is_used = true});
        ranked.emplace_back(
            -static_cast<double>(area),
            LegendRow{style.gradient.inner_strength < 0.9 ? mix(color, interior_color(color, style), 0.7) : color,
                      display_name(name)});
    }
    const Attribute* attribute = map.world.find_attribute(mode);
    const auto numbers = read_numbers(regions);
    is_ramp_ = !numbers.empty() && attribute != nullptr && map.world.categories_of(*attribute).empty();
    for (std::size_t i = 0; is_ramp_ && i < ranked.size(); ++i) ranked[i].first = numbers[i].value_or(Box::endless);
    std::ranges::stable_sort(ranked, {}, &std::pair<double, LegendRow>::first);
    for (auto& entry : ranked) entries_.push_back(std::move(entry.second));
}

std::vector<LegendRow> LegendRows::rows(std::size_t most) const {
    std::vector<LegendRow> rows;
    if (is_ramp_) {
        const std::size_t count = std::min({most, entries_.size(), entries_.size() <= 16 ? entries_.size() : 10});
        for (std::size_t i = 0; i < count; ++i)
            rows.push_back(entries_[i * (entries_.size() - 1) / std::max<std::size_t>(count - 1, 1)]);
        return rows;
    }
    rows.assign(entries_.begin(),
                entries_.size() <= most ? entries_.end() : entries_.begin() + static_cast<std::ptrdiff_t>(most) - 1);
    std::ranges::stable_sort(rows, {}, [](const LegendRow& row) { return to_lower(row.text); });
    if (rows.size() < entries_.size())
        rows.push_back({.text = fmt::format("and {} more", entries_.size() - rows.size())});
    return rows;
}

std::string display_name(std::string_view name) {
    // Keys such as k_england start with their rank.
    if (name.size() > 2 && name[1] == '_' && name == to_lower(name) && !is_digit(name[2])) name.remove_prefix(2);
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    if (!words.empty() && words == to_lower(words)) words.replace(0, 1, to_upper(words.substr(0, 1)));
    return words;
}

Rgb interior_color(Rgb color, const Style& style) {
    return style.gradient.enabled ? mix(color, style.gradient.inner_color, style.gradient.inner_strength) : color;
}

}  // namespace mapbake
