#pragma once

#include <optional>
#include <vector>

#include "mapbake/core/date.hpp"
#include "mapbake/script/document.hpp"

namespace mapbake::script {

/// One `key = value` of a history, and the date from which it holds. Without a date it holds from the start.
struct HistoryEntry {
    std::optional<Date> date;
    const Node* item = nullptr;
};

/// The keyed items of `block` and of the dated blocks directly in it, in the order in which they take effect: the
/// undated first, then by date, and equal dates as they stand in the file. Warns of dates that are malformed or do
/// not exist.
std::vector<HistoryEntry> read_history(const Document& document, const Node& block, Diagnostics& diagnostics);

}  // namespace mapbake::script
