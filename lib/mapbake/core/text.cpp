#include "mapbake/core/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

namespace mapbake {
namespace {

template <class T, class... Options>
std::optional<T> parse_whole(std::string_view text, Options... options) {
    if (text.starts_with('+')) text.remove_prefix(1);
    T value{};
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value, options...);
    if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
    return value;
}

/// Exports are mostly coordinates, and tables write them several times faster than divisions do.
struct Digits {
    std::array<char, 4> text{};
    std::uint8_t size = 0;
};

constexpr auto wholes = [] {
    std::array<Digits, 10000> table{};
    for (int value = 0; value < std::ssize(table); ++value) {
        auto& [text, size] = table[value];
        for (const int unit : {1000, 100, 10, 1}) {
            if (value >= unit || unit == 1) text[size++] = static_cast<char>('0' + value / unit % 10);
        }
    }
    return table;
}();

/// Thousandths, with their point and without zeros at the end.
constexpr auto fractions = [] {
    std::array<Digits, 1000> table{};
    for (int value = 1; value < std::ssize(table); ++value) {
        auto& [text, size] = table[value];
        text[size++] = '.';
        for (int unit = 1000; value % unit != 0; unit /= 10)
            text[size++] = static_cast<char>('0' + value * 10 / unit % 10);
    }
    return table;
}();

}  // namespace

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = to_lower(c);
    return lower;
}

std::string to_upper(std::string_view text) {
    std::string upper(text);
    for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return upper;
}

std::string_view trim(std::string_view text, std::string_view characters) {
    const auto first = text.find_first_not_of(characters);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(characters) - first + 1);
}

std::string_view without_byte_order_mark(std::string_view text) {
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string_view take_until(std::string_view& rest, char separator) {
    const std::string_view taken = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
    return taken;
}

std::string_view take_line(std::string_view& rest) {
    const auto* const end = std::find_if(rest.begin(), rest.end(), [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line(rest.begin(), end);
    rest.remove_prefix(line.size());
    if (rest.starts_with('\r')) rest.remove_prefix(1);
    if (rest.starts_with('\n')) rest.remove_prefix(1);
    return line;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts(static_cast<std::size_t>(std::ranges::count(text, separator)) + 1);
    for (auto& part : parts) part = take_until(text, separator);
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const auto& part : parts) {
        if (&part != parts.data()) text += separator;
        text += part;
    }
    return text;
}

std::string_view leading_digits(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, is_digit)};
}

std::optional<std::int64_t> parse_integer(std::string_view text, int base) {
    return parse_whole<std::int64_t>(text, base);
}

std::optional<double> parse_number(std::string_view text) {
    const auto value = parse_whole<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

char* write_decimal(char* out, int value, int decimals) {
    *out = '-';
    out += value < 0 ? 1 : 0;
    const std::uint64_t thousandths = std::array<std::uint64_t, 4>{1000, 100, 10, 1}.at(decimals) * std::abs(value);
    const auto append = [&](const Digits& digits) {
        std::memcpy(out, digits.text.data(), digits.text.size());
        out += digits.size;
    };
    const std::uint64_t whole = thousandths / 1000;
    if (whole < wholes.size()) {
        append(wholes[whole]);
    } else {
        out = std::to_chars(out, out + 10, whole).ptr;
    }
    append(fractions[thousandths % 1000]);
    return out;
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace mapbake
