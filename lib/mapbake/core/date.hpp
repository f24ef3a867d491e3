#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mapbake {

/// A day in the games' calendar, which has signed years and no leap days. Dates compare as numbers, never as text.
struct Date {
    int year = 1;
    int month = 1;
    int day = 1;
    int hour = 0;

    auto operator<=>(const Date&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy misreads <=>

    /// False for a day that the calendar lacks, such as 1500.2.30. Such a date still sorts.
    [[nodiscard]] bool exists() const;
    /// These need a date that exists, and a count that is not negative. A day that the month lacks becomes its last.
    [[nodiscard]] Date after_months(std::int64_t months) const;
    [[nodiscard]] Date after_days(std::int64_t days) const;
};

/// Reads the games' spelling, `Y[.M[.D[.H]]]`, with an optional trailing dot. A missing month or day is 1.
std::optional<Date> parse_date(std::string_view text);

/// Reads a date as people type it: year first, with `.`, `-` or `/` between the parts.
/// Throws UsageError for anything else, or for a day that does not exist.
Date parse_typed_date(std::string_view text);

/// `Y.M.D`, and `.H` if there is an hour.
std::string to_string(Date date);

}  // namespace mapbake
