#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Helpers for ASCII syntax. They ignore the locale, and leave other bytes alone.
namespace mapbake {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr bool equals_ignoring_case(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (to_lower(a[i]) != to_lower(b[i])) return false;
    }
    return true;
}

std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
std::string_view trim(std::string_view text, std::string_view characters = " \t\r\n");
std::string_view without_byte_order_mark(std::string_view text);

/// Removes the text up to and including the first `separator` from `rest`, and returns it without the separator.
std::string_view take_until(std::string_view& rest, char separator);
/// Likewise for a line, which may end in LF, CRLF or CR.
std::string_view take_line(std::string_view& rest);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The digits that `text` starts with.
std::string_view leading_digits(std::string_view text);
/// These accept a leading `+`, and nothing after the number.
std::optional<std::int64_t> parse_integer(std::string_view text, int base = 10);
std::optional<double> parse_number(std::string_view text);

/// Writes `value / 10^decimals` with no zeros at the end of its fraction, and returns where it ends. It needs room for
/// `longest_decimal` characters, and may scribble on all of them.
char* write_decimal(char* out, int value, int decimals);
constexpr std::size_t longest_decimal = 15;

/// "1 pixel", "2 pixels".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace mapbake
