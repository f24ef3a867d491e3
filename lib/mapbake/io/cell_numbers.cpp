#include "mapbake/io/cell_numbers.hpp"

#include <unictype.h>
#include <unistr.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "mapbake/core/color.hpp"
#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

/// Without the signs and spaces that go around and between digits, and with ASCII for the other signs.
std::string bare_number(std::string_view cell) {
    std::string text;
    for (std::size_t at = 0; at < cell.size();) {
        ucs4_t c = 0;
        const auto size =
            static_cast<std::size_t>(u8_mbtouc(&c, reinterpret_cast<const std::uint8_t*>(&cell[at]), cell.size() - at));
        const std::string_view spelled = cell.substr(std::exchange(at, at + size), size);
        const auto is_among = [c](std::u32string_view signs) { return signs.find(c) != std::u32string_view::npos; };
        if (is_among(U"'’%~≈≤≥=") || uc_is_general_category(c, UC_CATEGORY_Sc) ||
            uc_is_general_category(c, UC_CATEGORY_Zs))
            continue;
        text += is_among(U"−–") ? "-" : spelled;
    }
    return text;
}

struct NumberParts {
    /// With their separators, and any exponent.
    std::string digits;
    std::string unit;
    double factor = 1;
    /// -1 for less than the number, and 1 for more.
    int bound = 0;
};

NumberParts split_number(std::string_view cell) {
    const std::string bare = bare_number(cell);
    std::string_view text = bare;
    NumberParts parts;
    if (text.starts_with('(') && text.ends_with(')')) {
        text = text.substr(1, text.size() - 2);
        parts.factor = -1;
    }
    if (text.starts_with('<') || text.starts_with('>')) {
        parts.bound = text[0] == '<' ? -1 : 1;
        text.remove_prefix(1);
    }
    std::size_t end = std::min(text.find_first_not_of("0123456789.,", text.find_first_not_of("+-")), text.size());
    if (end < text.size() && to_lower(text[end]) == 'e' && parse_integer(text.substr(end + 1))) end = text.size();
    parts.digits = text.substr(0, end);
    const std::string_view unit = text.substr(end);
    constexpr std::array<std::pair<std::string_view, double>, 11> factors{{{"k", 1e3},
                                                                           {"K", 1e3},
                                                                           {"M", 1e6},
                                                                           {"bn", 1e9},
                                                                           {"st", 1},
                                                                           {"nd", 1},
                                                                           {"rd", 1},
                                                                           {"th", 1},
                                                                           {"+", 1},
                                                                           {"*", 1},
                                                                           {"", 1}}};
    const auto* const known = std::ranges::find(factors, unit, &std::pair<std::string_view, double>::first);
    if (known != factors.end()) {
        parts.factor *= known->second;
    } else {
        parts.unit = unit;
    }
    return parts;
}

/// Whether any `separator` in it parts thousands. In India the groups before the last have two digits.
bool is_well_grouped(std::string_view digits, char separator) {
    const auto groups = split(digits, separator);
    for (std::size_t i = 1; i < groups.size(); ++i) {
        const std::size_t size = leading_digits(groups[i]).size();
        if (size != 3 && (size != 2 || i + 1 == groups.size())) return false;
    }
    return true;
}

/// Whether `text` can only be meant with a decimal comma, as `12,5`, `1.234,500` and `1.234.567` are.
bool shows_decimal_comma(std::string_view text) {
    const std::size_t comma = text.rfind(',');
    const std::size_t point = text.rfind('.');
    if (comma != text.find(',') || !is_well_grouped(text, '.')) return false;
    if (comma == std::string_view::npos) return point != text.find('.');
    if (point != std::string_view::npos) return point < comma;
    return leading_digits(text.substr(comma + 1)).size() != 3 || text.starts_with("0,") || text.starts_with("-0,");
}

/// The one unit that at least half of the numbers have, if no other has another.
std::string shared_unit(const std::vector<NumberParts>& cells) {
    std::string unit;
    std::ptrdiff_t lead = 0;
    for (const NumberParts& parts : cells) {
        if (parts.digits.empty()) continue;
        lead += parts.unit.empty() ? -1 : 1;
        if (unit.empty()) unit = parts.unit;
        if (!parts.unit.empty() && parts.unit != unit) return {};
    }
    return lead >= 0 ? unit : std::string();
}

}  // namespace

std::vector<std::optional<double>> read_cell_numbers(std::span<const std::string_view> cells) {
    std::vector<NumberParts> all;
    all.reserve(cells.size());
    for (const std::string_view cell : cells)
        all.push_back(std::ranges::any_of(cell, is_digit) ? split_number(cell) : NumberParts());
    const std::string unit = shared_unit(all);
    const auto is_number = [&](const NumberParts& parts) { return parts.unit.empty() || parts.unit == unit; };
    const bool has_decimal_comma = std::ranges::any_of(
        all, [&](const NumberParts& parts) { return is_number(parts) && shows_decimal_comma(parts.digits); });
    const char separator = has_decimal_comma ? '.' : ',';
    std::vector<std::optional<double>> numbers(cells.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        NumberParts& parts = all[i];
        if (!is_number(parts)) continue;
        // A lone mark that parts no thousands is a decimal one, whatever the other cells have.
        if (is_well_grouped(parts.digits, separator)) std::erase(parts.digits, separator);
        std::ranges::replace(parts.digits, ',', '.');
        if (const auto number = parse_number(parts.digits)) {
            const double value = *number * parts.factor;
            numbers[i] = parts.bound != 0 ? std::nextafter(value, parts.bound * HUGE_VAL) : value;
        }
    }
    return numbers;
}

bool means_no_data(std::string_view cell) {
    constexpr auto words =
        std::to_array<std::string_view>({"-", "--", "---", "–", "—", "?", ".", "..", "...", "…", ":", "n/a", "n.a.",
                                         "na", "nan", "none", "null", "no data", "unknown"});
    return std::ranges::find(words, to_lower(cell)) != words.end() || (cell.starts_with('#') && !parse_color(cell));
}

}  // namespace mapbake
