#include "mapbake/script/colors.hpp"

#include <algorithm>
#include <array>

namespace mapbake::script {

std::optional<Rgb> read_color(const Node& item, const ColorRules& rules) {
    if (!item.is_block) {
        const auto named = rules.named.find(item.value);
        return named == rules.named.end() ? std::nullopt : std::optional(named->second);
    }
    const auto has_tag = [&](std::string_view tag) { return equals_ignoring_case(item.value, tag); };
    std::array<double, 3> values{};
    std::size_t count = 0;
    bool has_point = false;
    for (const Node& part : item) {
        if (has_tag("hex")) return parse_color(part.value.substr(part.value.starts_with("0x") ? 2 : 0, 6));
        if (part.value == ",") continue;
        const auto value = parse_number(trim(part.value, ",f"));
        if (!value || count == values.size()) break;
        values.at(count++) = *value;
        has_point = has_point || part.value.find('.') != std::string_view::npos;
    }
    if (count < values.size()) return std::nullopt;
    const auto [a, b, c] = values;
    if (has_tag("hsv")) return rgb_from_hsv(a, b, c);
    if (has_tag("hsv360")) return rgb_from_hsv(a / 360, b / 100, c / 100);
    const double scale = std::ranges::max(values) <= 1 && (has_point || !rules.fractions_need_point) ? 255 : 1;
    return rgb_from_channels(a * scale, b * scale, c * scale);
}

}  // namespace mapbake::script
