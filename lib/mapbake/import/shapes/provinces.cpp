#include "mapbake/import/shapes/provinces.hpp"

#include <algorithm>
#include <map>

namespace mapbake::shapes {

Provinces group_features(const std::vector<Feature>& features, const Fields& fields, Field by) {
    Provinces provinces;
    std::map<std::pair<std::string_view, Kind>, std::size_t> places;
    for (std::size_t i = 0; i < features.size(); ++i) {
        const Kind kind = fields.guess_kind(i);
        const std::string& value = fields.value(i, by);
        std::size_t place = provinces.list.size();
        if (!value.empty()) place = places.try_emplace({value, kind}, place).first->second;
        if (place == provinces.list.size()) provinces.list.push_back({.kind = kind});
        provinces.areas.push_back(area_of(features[i]));
        provinces.labels.push_back(static_cast<std::uint32_t>(place + 1));
        provinces.list[place].features.push_back(i);
        provinces.list[place].area += provinces.areas.back();
        provinces.list[place].fingerprint += features[i].fingerprint;
    }
    for (Province& province : provinces.list) {
        if (province.features.size() > 1)
            std::ranges::stable_sort(province.features, std::greater(), [&](auto i) { return provinces.areas[i]; });
    }
    return provinces;
}

Vote take_vote(const Provinces& provinces, const Province& province, const Fields& fields, Field field) {
    Vote vote{&fields.value(province.features[0], field)};
    vote.is_unanimous =
        std::ranges::all_of(province.features, [&](std::size_t i) { return fields.value(i, field) == *vote.value; });
    if (vote.is_unanimous) return vote;
    std::map<std::string_view, std::pair<double, int>> tallies;
    double most = -1;
    for (const std::size_t i : province.features) {
        auto& [area, count] = tallies[fields.value(i, field)];
        area += provinces.areas[i];
        ++count;
        if (area < most) continue;
        most = area;
        vote = {&fields.value(i, field), false, count > 1 && 2 * area > province.area};
    }
    return vote;
}

}  // namespace mapbake::shapes
