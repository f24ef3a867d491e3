#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "mapbake/core/date.hpp"

namespace mapbake {

struct CellDates {
    /// Nothing for a cell that is no date.
    std::vector<std::optional<Date>> dates;
    /// The first cell such as 3/4/1950, if no cell shows whether days or months come first. Days are then taken to.
    std::optional<std::size_t> ambiguous;
};

/// The dates of one column, as people and spreadsheets write them: `1444.11.11`, `1444-11-11 00:00`, `1444`,
/// `11.11.1444`, `11/11/1444`, `11 Nov 1444` or `44 BC`. A year that comes last needs three digits or an era, since
/// spreadsheets drop centuries there.
CellDates read_dates(std::span<const std::string_view> cells);

}  // namespace mapbake
