#include "mapbake/core/date.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "mapbake/core/error.hpp"
#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

int days_in(int month) {
    return std::array{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}.at(static_cast<std::size_t>(month) - 1);
}

}  // namespace

bool Date::exists() const {
    return month >= 1 && month <= 12 && day >= 1 && day <= days_in(month) && hour <= 24;
}

Date Date::after_months(std::int64_t months) const {
    const std::int64_t from_january = month - 1 + months;
    const auto new_month = static_cast<int>(from_january % 12) + 1;
    return {static_cast<int>(year + from_january / 12), new_month, std::min(day, days_in(new_month)), hour};
}

Date Date::after_days(std::int64_t days) const {
    Date date{static_cast<int>(year + days / 365), month, day + static_cast<int>(days % 365), hour};
    while (date.day > days_in(date.month)) {
        const int rest = date.day - days_in(date.month);
        date = date.after_months(1);
        date.day = rest;
    }
    return date;
}

std::optional<Date> parse_date(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative) text.remove_prefix(1);
    Date date;
    for (int* part : {&date.year, &date.month, &date.day, &date.hour}) {
        const std::string_view digits = take_until(text, '.');
        if (digits.empty() || digits.size() > 9 || leading_digits(digits).size() != digits.size()) return std::nullopt;
        *part = 0;
        for (const char digit : digits) *part = *part * 10 + (digit - '0');
        if (text.empty()) {
            if (negative) date.year = -date.year;
            return date;
        }
    }
    return std::nullopt;
}

Date parse_typed_date(std::string_view text) {
    std::string dotted(trim(text));
    const auto is_separator = [](char c) { return c == '-' || c == '/'; };
    if (!dotted.empty()) std::replace_if(dotted.begin() + 1, dotted.end(), is_separator, '.');
    const auto date = parse_date(dotted);
    if (!date) throw UsageError(fmt::format("'{}' is not a date: write year.month.day, as in 1444.11.11", text));
    if (!date->exists()) {
        throw UsageError(fmt::format(
            "the date '{}' does not exist: write the year first, as in 1444.11.11 (there are no leap days)", text));
    }
    return *date;
}

std::string to_string(Date date) {
    std::string text = fmt::format("{}.{}.{}", date.year, date.month, date.day);
    if (date.hour != 0) text += fmt::format(".{}", date.hour);
    return text;
}

}  // namespace mapbake
