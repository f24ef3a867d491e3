#include "mapbake/io/cell_dates.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "mapbake/core/text.hpp"
#include "mapbake/io/table.hpp"

namespace mapbake {
namespace {

struct DateWords {
    std::vector<std::string_view> numbers;
    /// From a month's name; 0 without one.
    int month = 0;
    /// From an era or a minus sign; 0 without one.
    int sign = 0;
};

bool add_date_word(std::string_view word, DateWords& words) {
    constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                      "may",       "june",     "july",     "august",
                                                      "september", "october",  "november", "december"};
    const auto* const month =
        std::ranges::find_if(months, [&](std::string_view name) { return word.size() >= 3 && name.starts_with(word); });
    if (month != months.end()) return std::exchange(words.month, static_cast<int>(month - months.begin()) + 1) == 0;
    if (word == "bc" || word == "bce") return std::exchange(words.sign, -1) == 0;
    if (word == "ad" || word == "ce") return std::exchange(words.sign, 1) == 0;
    return word == "st" || word == "nd" || word == "rd" || word == "th" || word == "of";
}

/// `text` is in lower case. A time of day is left out.
std::optional<DateWords> split_date(std::string_view text) {
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos)
        text = text.substr(0, text.find_last_of(" t", colon));
    DateWords words{.sign = text.starts_with('-') ? -1 : 0};
    while (!(text = trim(text, " .-/,")).empty()) {
        const std::string_view digits = leading_digits(text);
        const std::string_view word = text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
        if (digits.empty() ? !add_date_word(word, words) : digits.size() > 9) return std::nullopt;
        if (!digits.empty()) words.numbers.push_back(digits);
        text.remove_prefix(std::max(digits.size(), word.size()));
    }
    // The games may put an hour after the day.
    const std::size_t most = words.month != 0 ? 2 : 4;
    return words.numbers.empty() || words.numbers.size() > most ? std::nullopt : std::optional(words);
}

struct CellDate {
    Date date;
    /// The day and the month are both numbers before the year, and the first was taken for the day.
    bool may_swap = false;
};

std::optional<CellDate> read_cell_date(std::string_view cell) {
    if (const auto year = parse_whole_number(cell); year && *year == static_cast<int>(*year) && cell.size() < 10)
        return CellDate{{static_cast<int>(*year)}};
    const std::string text = to_lower(cell);
    const auto words = split_date(text);
    if (!words) return std::nullopt;
    const auto& numbers = words->numbers;
    const auto number = [&](std::size_t index) {
        return index < numbers.size() ? static_cast<int>(parse_integer(numbers[index]).value_or(0)) : 1;
    };
    const int sign = words->sign < 0 ? -1 : 1;
    const bool has_era = words->sign != 0 && !text.starts_with('-');
    const bool is_short = numbers.front().size() <= 2;
    if (is_short && (numbers.back().size() > 2 || (has_era && number(0) <= 31)) && numbers.size() > 1) {
        const int year = sign * number(numbers.size() - 1);
        if (words->month != 0) return CellDate{{year, words->month, number(0)}};
        if (numbers.size() == 2) return CellDate{{year, number(0)}};
        return numbers.size() == 3 ? std::optional(CellDate{{year, number(1), number(0)}, true}) : std::nullopt;
    }
    const bool is_as_games_write = parse_date(text) && (numbers.front() == "0" || !numbers.front().starts_with('0'));
    if (is_short && !is_as_games_write && words->sign == 0) return std::nullopt;
    if (words->month != 0) return CellDate{{sign * number(0), words->month, number(1)}};
    return CellDate{{sign * number(0), number(1), number(2)}};
}

}  // namespace

CellDates read_dates(std::span<const std::string_view> cells) {
    std::vector<std::optional<CellDate>> read;
    read.reserve(cells.size());
    bool shows_day_first = false;
    bool shows_month_first = false;
    CellDates result;
    for (const std::string_view cell : cells) {
        const auto& found = read.emplace_back(read_cell_date(cell));
        if (!found || !found->may_swap) continue;
        shows_day_first = shows_day_first || found->date.day > 12;
        shows_month_first = shows_month_first || found->date.month > 12;
        // Where dates are written with dots, the day comes first.
        const bool is_open = found->date.day != found->date.month && cell.find('.') == std::string_view::npos;
        if (is_open && !result.ambiguous) result.ambiguous = read.size() - 1;
    }
    if (shows_day_first || shows_month_first) result.ambiguous.reset();
    for (const auto& found : read) {
        Date date = found ? found->date : Date{.month = 0};
        if (found && found->may_swap && shows_month_first && !shows_day_first) std::swap(date.day, date.month);
        const bool is_leap_day = date.month == 2 && date.day == 29 && date.year % 4 == 0;
        result.dates.push_back(date.exists() || is_leap_day ? std::optional(date) : std::nullopt);
    }
    return result;
}

}  // namespace mapbake
