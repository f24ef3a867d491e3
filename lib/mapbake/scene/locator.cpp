#include "mapbake/scene/locator.hpp"

#include <fmt/core.h>

#include <array>

#include "mapbake/core/error.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/labels/parts.hpp"

namespace mapbake {
namespace {

/// Adds the provinces that `name` means, and says whether there are any.
bool choose(const MapData& map, std::string_view name, std::vector<bool>& is_chosen) {
    // A tag goes before a name that happens to be spelled like one.
    for (std::size_t way = 0; way < 4; ++way) {
        bool has_any = false;
        for (const Province& province : map.world.provinces) {
            const MapData::RegionName region = map.region_of(province.id);
            const std::string_view owner = is_water(province.kind) ? "" : map.owner_of(province.id);
            const auto country = map.world.countries.find(owner);
            const std::string_view country_name = country != map.world.countries.end() ? country->second.name : owner;
            if (equals_ignoring_case(std::array{region.key, owner, region.name, country_name}.at(way), name))
                is_chosen[province.id] = has_any = true;
        }
        if (has_any) return true;
    }
    return false;
}

/// The shortest span of x that holds all the boxes.
Box join_around_seam(std::vector<Box> boxes, int width) {
    std::ranges::sort(boxes, {}, &Box::left);
    Box best;
    for (std::size_t first = 0; first < boxes.size(); ++first) {
        Box all;
        for (std::size_t i = 0; i < boxes.size(); ++i) all.add(boxes[i].moved({i < first ? 1.0 * width : 0, 0}));
        if (first == 0 || all.width() < best.width()) best = all;
    }
    return best.center().x > width ? best.moved({-1.0 * width, 0}) : best;
}

}  // namespace

std::vector<bool> provinces_of(const MapData& map, const std::vector<std::string>& names, bool may_be_landless) {
    std::vector<bool> is_chosen(map.palette.size());
    for (const std::string& name : names) {
        if (choose(map, name, is_chosen)) continue;
        const bool is_country = std::ranges::any_of(map.world.countries, [&](const auto& country) {
            return equals_ignoring_case(country.first, name) || equals_ignoring_case(country.second.name, name);
        });
        if (!is_country)
            throw UsageError(fmt::format("'{}' is no country's tag or name, and no region of this map", name));
        if (!may_be_landless)
            throw UsageError(
                fmt::format("{} has no land{}", name, map.world.date ? " on " + to_string(*map.world.date) : ""));
    }
    return is_chosen;
}

Crop frame_around(const RunImage& lookup, bool wrap, const std::vector<bool>& is_chosen) {
    Palette palette(is_chosen.size());
    for (std::size_t id = 0; id < palette.size(); ++id) palette[id].region = is_chosen[id] ? 1 : 0;
    const std::vector<Part> parts = Territories(lookup, palette).parts;
    if (parts.empty()) throw UsageError("there is nothing to focus on: those provinces have no pixels");
    const Part& largest = *std::ranges::max_element(parts, {}, &Part::area);
    const Box home = largest.box.grown(std::max(largest.box.width(), largest.box.height()) / 2);
    std::vector<Box> boxes;
    for (const Part& part : parts) {
        const auto is_near = [&](int turn) { return part.box.moved({1.0 * turn * lookup.width(), 0}).meets(home); };
        if (10 * part.area >= largest.area || is_near(0) || (wrap && (is_near(-1) || is_near(1))))
            boxes.push_back(part.box);
    }
    const Box box = join_around_seam(boxes, wrap ? lookup.width() : 0);
    const double margin =
        0.3 * std::max(box.width(), box.height()) + std::sqrt(1.0 * lookup.width() * lookup.height()) / 90;
    // From 4:3 to 8:5, where the map is large enough.
    const double height = std::min<double>(
        std::ceil(std::max(box.height() + 2 * margin, (box.width() + 2 * margin) / 1.6)), lookup.height());
    const double width =
        std::min<double>(std::ceil(std::max(box.width() + 2 * margin, height * 4 / 3)), lookup.width());
    const double left = std::floor(box.center().x - width / 2);
    return {wrap ? left : std::clamp(left, 0.0, lookup.width() - width),
            std::clamp(std::floor(box.center().y - height / 2), 0.0, lookup.height() - height), width, height};
}

}  // namespace mapbake
