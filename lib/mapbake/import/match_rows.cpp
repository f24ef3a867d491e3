#include "mapbake/import/match_rows.hpp"

#include <algorithm>
#include <unordered_map>

#include "mapbake/core/id_map.hpp"
#include "mapbake/import/overlaps.hpp"

namespace mapbake {

std::optional<std::pair<int, int>> position_in(const RunImage& image, const Table& table, const Table::Row& row) {
    const std::int64_t x = parse_whole_number(cell(row, table.find_column({"x"}))).value_or(-1);
    const std::int64_t y = parse_whole_number(cell(row, table.find_column({"y"}))).value_or(-1);
    if (x < 0 || y < 0 || x >= image.width() || y >= image.height()) return std::nullopt;
    return std::pair(static_cast<int>(x), static_cast<int>(y));
}

std::vector<std::optional<std::size_t>> match_rows(const SourceDraft& draft, const ProvinceTable& table,
                                                   const std::optional<RunImage>& earlier_colors) {
    std::vector<std::optional<std::size_t>> rows(draft.provinces.size());
    std::vector<bool> is_taken(table.entries.size());
    const auto offer = [&](std::size_t province, std::size_t row) {
        // A province with a key of its own is no other row's.
        const std::string& key = draft.provinces[province].key;
        if (rows[province] || is_taken[row] || (!key.empty() && key != table.entries[row].key)) return;
        rows[province] = row;
        is_taken[row] = true;
    };
    std::unordered_map<std::string_view, std::size_t> by_key;
    IdMap by_color;
    for (std::size_t row = table.entries.size(); row-- > 0;) {
        by_key.emplace(table.entries[row].key, row);
        by_color.set(table.entries[row].color, static_cast<std::uint32_t>(row) + 1);
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (const auto row = by_key.find(draft.provinces[i].key); row != by_key.end()) offer(i, row->second);
    }
    for (std::size_t i = 0; i < rows.size() && draft.are_colors_keys; ++i) {
        const auto& color = draft.provinces[i].color;
        if (color && by_color.get(*color) != 0) offer(i, by_color.get(*color) - 1);
    }
    std::vector<bool> is_painted(table.entries.size() + 1);
    if (earlier_colors) {
        const RunImage before = earlier_colors->transformed([&](std::uint32_t color) { return by_color.get(color); });
        for (const Run& run : before.runs()) is_painted[run.value] = true;
        for (const Overlap& overlap : find_overlaps(before, draft.labels)) {
            // An island that is gone is not the new sea zone around it, nor the reverse.
            if (overlap.likeness > 0.1) offer(overlap.after - 1, overlap.before - 1);
        }
    }
    for (std::size_t row = 0; row < table.entries.size(); ++row) {
        if (is_painted[row + 1]) continue;
        if (const auto at = position_in(draft.labels, table.table, table.table.rows()[row]))
            offer(draft.labels.at(at->first, at->second) - 1, row);
    }
    return rows;
}

}  // namespace mapbake
