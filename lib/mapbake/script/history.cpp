#include "mapbake/script/history.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace mapbake::script {

std::vector<HistoryEntry> read_history(const Document& document, const Node& block, Diagnostics& diagnostics) {
    std::vector<HistoryEntry> entries;
    entries.reserve(block.descendants);
    for (const Node& item : block) {
        if (item.key.empty()) continue;
        const bool looks_dated = item.is_block && (is_digit(item.key[0]) || item.key[0] == '-');
        if (!looks_dated) {
            entries.push_back({std::nullopt, &item});
            continue;
        }
        const auto date = parse_date(item.key);
        if (!date) {
            diagnostics.warn("bad-date", document.locate(item),
                             fmt::format("'{}' is not a date; its block is ignored", item.key));
            continue;
        }
        if (!date->exists()) {
            diagnostics.warn("impossible-date", document.locate(item), fmt::format("the calendar has no {}", item.key));
        }
        for (const Node& change : item) {
            if (!change.key.empty()) entries.push_back({date, &change});
        }
    }
    if (!std::ranges::is_sorted(entries, {}, &HistoryEntry::date))
        std::ranges::stable_sort(entries, {}, &HistoryEntry::date);
    return entries;
}

}  // namespace mapbake::script
