#include "mapbake/world/province_finder.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/cell_numbers.hpp"
#include "mapbake/io/encoding.hpp"
#include "mapbake/io/table.hpp"

namespace mapbake {

ProvinceFinder::ProvinceFinder(const World& world) {
    bool has_numbers = false;
    by_key_.reserve(world.provinces.size());
    for (ProvinceIndex index = 0; index < world.provinces.size(); ++index) {
        const Province& province = world.provinces[index];
        by_key_[province.key] = index;
        by_key_.try_emplace(folded_key(province.key), index);
        has_numbers = has_numbers || parse_integer(province.key);
        if (province.name == province.key) continue;
        if (const auto [named, is_new] = by_name_.try_emplace(fold_case(province.name), index); !is_new)
            named->second.reset();
    }
    for (ProvinceIndex index = 0; !has_numbers && index < world.provinces.size(); ++index)
        by_key_.try_emplace(std::to_string(world.provinces[index].id), index);
}

std::optional<ProvinceIndex> ProvinceFinder::find(const std::string& name) const {
    auto found = by_key_.find(name);
    if (found == by_key_.end()) found = by_key_.find(folded_key(name));
    if (found != by_key_.end()) return found->second;
    const auto named = name.empty() ? by_name_.end() : by_name_.find(fold_case(name));
    return named != by_name_.end() ? named->second : std::nullopt;
}

std::string ProvinceFinder::complaint(const std::string& name) const {
    if (by_name_.contains(fold_case(name))) return fmt::format("several provinces are called '{}': give the id", name);
    return fmt::format("there is no province '{}'", name);
}

std::string folded_key(std::string_view key) {
    if (const auto number = parse_whole_number(key)) return std::to_string(*number);
    // A spreadsheet may show 1200 as 1,200 or 1.20E+03.
    if (key.size() > 4 && is_digit(key.front()) && is_digit(key.back()) &&
        key.find_first_of(",'+ \xA0\xAF") != std::string_view::npos) {
        const double number = read_cell_numbers(std::array{key}).front().value_or(0.5);
        if (number == std::floor(number) && number <= limits::province_id) return fmt::format("{:.0f}", number);
    }
    return key.size() == 7 && key[0] == '#' ? 'x' + to_lower(key.substr(1)) : fold_case(key);
}

}  // namespace mapbake
