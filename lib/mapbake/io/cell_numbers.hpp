#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace mapbake {

/// The numbers of one column, in the notation of all its cells together; nothing for a cell that is no number.
/// Besides separators, `%` and signs of currency, they may have any minus sign, accountants' brackets, a bound such as
/// `<5`, `k`, `M` or `bn` after them, and a unit that most of them share. A bound is just beyond its number.
std::vector<std::optional<double>> read_cell_numbers(std::span<const std::string_view> cells);

/// Whether the cell says that there is no value, as `n/a`, a dash or a spreadsheet's error does.
bool means_no_data(std::string_view cell);

}  // namespace mapbake
