#include "mapbake/coloring/map_modes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "mapbake/coloring/region_colors.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/table.hpp"

namespace mapbake {
namespace {

/// The regions of one mode. Region 0 is "none".
struct Regions {
    std::vector<Region> list{1};
    std::vector<std::uint32_t> by_id;
};

Regions one_region_each(const World& world) {
    Regions regions{.by_id = std::vector<std::uint32_t>(std::max(world.highest_id(), world.black_id()) + 1)};
    for (const Province& province : world.provinces) {
        if (is_water(province.kind)) continue;
        regions.by_id[province.id] = static_cast<std::uint32_t>(regions.list.size());
        regions.list.push_back({.key = province.key, .color = province.color, .is_used = true});
    }
    return regions;
}

/// Known categories come first, used or not, so that a country keeps its number from one date to the next.
Regions regions_by(const Attribute& attribute, const World& world) {
    Regions regions{.by_id = std::vector<std::uint32_t>(std::max(world.highest_id(), world.black_id()) + 1)};
    std::unordered_map<std::string_view, std::uint32_t> numbers;
    const auto number_of = [&](std::string_view key) {
        const auto [entry, is_new] = numbers.try_emplace(key, regions.list.size());
        if (is_new) regions.list.push_back({.key = key});
        return entry->second;
    };
    for (const auto& [key, category] : world.categories_of(attribute)) {
        const std::uint32_t number = number_of(key);
        regions.list[number].color = category.color;
    }
    for (std::size_t index = 0; index < world.provinces.size(); ++index) {
        const Province& province = world.provinces[index];
        if (attribute.values[index].empty() || is_water(province.kind)) continue;
        regions.by_id[province.id] = number_of(attribute.values[index]);
        regions.list[regions.by_id[province.id]].is_used = true;
    }
    return regions;
}

void find_neighbours(Regions& regions, const RunImage& lookup, bool wrap) {
    std::unordered_set<std::uint64_t> seen;
    const RunImage painted = lookup.transformed([&](std::uint32_t id) { return regions.by_id[id]; });
    for_each_contact(painted, wrap, [&](std::uint32_t a, std::uint32_t b) {
        if (a == 0 || b == 0 || !seen.insert(std::uint64_t{std::min(a, b)} << 32U | std::max(a, b)).second) return;
        regions.list[a].neighbours.push_back(b);
        regions.list[b].neighbours.push_back(a);
    });
}

/// The region map has 16 bits. Regions past those share a number with one that they do not touch.
std::vector<std::uint16_t> short_numbers(const std::vector<Region>& regions) {
    std::vector<std::uint16_t> numbers(regions.size());
    for (std::size_t index = 1; index < regions.size(); ++index) {
        std::set<std::uint16_t> taken;
        if (index > limits::regions) {
            for (const std::uint32_t other : regions[index].neighbours) taken.insert(numbers[other]);
        }
        for (std::size_t offset = 0;
             numbers[index] == 0 || (taken.contains(numbers[index]) && offset < limits::regions); ++offset) {
            numbers[index] = static_cast<std::uint16_t>((index - 1 + offset) % limits::regions + 1);
        }
    }
    return numbers;
}

void add_stripes(Palette& palette, const World& world) {
    const Attribute* controllers = world.find_attribute(controller_attribute);
    for (std::size_t index = 0; controllers != nullptr && index < world.provinces.size(); ++index) {
        const std::string& tag = controllers->values[index];
        PaletteEntry& entry = palette[world.provinces[index].id];
        if (entry.region == 0 || tag.empty() || tag == world.owners()[index]) continue;
        const auto country = world.countries.find(tag);
        const bool has_color = country != world.countries.end() && country->second.color;
        const Rgb color = has_color ? *country->second.color : generated_color(tag);
        // Stripes must show even between countries of one colour.
        entry.stripes =
            difference(color, entry.color) >= 48 ? color : mix(color, color.g < 80 ? Rgb{255, 255, 255} : Rgb(), 0.35);
    }
}

void warn_of_doubts(const RampDoubts& doubts, std::string_view mode, const Location& where, Diagnostics& diagnostics) {
    for (const std::string_view key : doubts.odd_keys)
        diagnostics.warn("not-a-number", where,
                         fmt::format("'{}' has no place on the ramp of {}, and is grey", key, mode));
    if (doubts.ambiguous_date.empty()) return;
    diagnostics.warn(
        "ambiguous-date", where,
        fmt::format("in {}, '{}' is taken to have its day before its month; to be sure, write the year first", mode,
                    doubts.ambiguous_date));
}

}  // namespace

std::vector<std::string> known_modes(const World& world) {
    std::vector<std::string> modes;
    for (const Attribute& attribute : world.attributes) modes.push_back(attribute.name);
    modes.emplace_back(province_mode);
    return modes;
}

std::string resolve_mode(const World& world, std::string_view typed) {
    const std::string wanted = column_name(typed.empty() ? world.default_mode : typed);
    const auto modes = known_modes(world);
    const auto mode = std::ranges::find(modes, wanted, column_name);
    // Subjects come and go with the date, and the mode must not.
    if (mode == modes.end() && wanted == realm_attribute) return std::string(realm_attribute);
    if (mode == modes.end())
        throw UsageError(fmt::format("unknown mode '{}'; this map's modes are {}", typed, join(modes, ", ")));
    return *mode;
}

Palette make_palette(const World& world, const RunImage& lookup, std::string_view mode, const Fills& fills,
                     const Location& where, Diagnostics& diagnostics) {
    const std::string name = resolve_mode(world, mode);
    const Attribute* attribute = world.find_attribute(name);
    Regions regions = attribute != nullptr ? regions_by(*attribute, world) : one_region_each(world);
    const auto lacks_color = [](const Region& region) { return region.is_used && !region.color; };
    for (Region& region : regions.list) {
        if (!is_country_mode(name) || !lacks_color(region)) continue;
        if (name == realm_attribute && !world.countries.contains(region.key)) continue;
        region.color = generated_color(region.key);
        diagnostics.warn("no-color", where,
                         fmt::format("the country {} has no colour, and gets {}", region.key, to_hex(*region.color)));
    }
    // Numbers that the source describes one by one, such as the ids of states, are names.
    if (attribute != nullptr && world.categories_of(*attribute).empty())
        warn_of_doubts(color_values(regions.list), name, where, diagnostics);
    if (regions.list.size() > limits::regions || std::ranges::any_of(regions.list, lacks_color))
        find_neighbours(regions, lookup, world.wrap_x);
    // The default fills, so that a value has the same colour in every style.
    const Fills usual;
    color_apart(regions.list, std::array{usual.sea, usual.lake, usual.wasteland, usual.unowned});

    const auto numbers = short_numbers(regions.list);
    Palette palette(regions.by_id.size());
    palette[0].color = fills.undefined;
    if (world.black_id() != 0) palette[world.black_id()] = {fills.of(Kind::wasteland), Kind::wasteland};
    for (const Province& province : world.provinces) {
        const std::uint32_t region = regions.by_id[province.id];
        palette[province.id] = {regions.list[region].color.value_or(fills.of(province.kind)), province.kind,
                                numbers[region]};
    }
    if (name == owner_attribute) add_stripes(palette, world);
    return palette;
}

}  // namespace mapbake
