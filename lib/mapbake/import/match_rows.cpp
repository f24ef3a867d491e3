#include "mapbake/import/match_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "mapbake/core/id_map.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/import/match_shapes.hpp"

namespace mapbake {
namespace {

/// The likeness of a province that has been redrawn, and one that strangers hardly ever have.
constexpr double redrawn_likeness = 0.7;
constexpr double certain_likeness = 0.9;

/// Where a picture of the frame `was` lies in the draft's.
std::optional<Placement> place_frame(const DraftFrame& was, const DraftFrame& now, const RunImage& labels) {
    if (was.period != now.period) return std::nullopt;
    const double turns = now.period > 0 ? std::round((now.box.center().x - was.box.center().x) / now.period) : 0;
    const Box box = was.box.moved({turns * now.period - now.box.left, -now.box.top});
    const double across = labels.width() / now.box.width();
    const double down = labels.height() / now.box.height();
    return placement_of({box.left * across, box.top * down, box.right * across, box.bottom * down});
}

/// `before` has each pixel's row, from 1.
std::optional<std::vector<Overlap>> find_shared_ground(const SourceDraft& draft, const EarlierSource& earlier,
                                                       const RunImage& before) {
    if (draft.frame && earlier.frame) {
        const auto place = place_frame(*earlier.frame, *draft.frame, draft.labels);
        return place ? overlaps_at(before, *place, draft.labels) : std::vector<Overlap>();
    }
    std::vector<Overlap> overlaps = find_overlaps(before, draft.labels).overlaps;
    const auto alike = std::ranges::count_if(overlaps, [](const Overlap& o) { return o.likeness > redrawn_likeness; });
    if (!draft.frame || 2 * static_cast<std::size_t>(alike) < draft.provinces.size()) return std::nullopt;
    return overlaps;
}

void match_picture(const SourceDraft& draft, const ProvinceTable& table, const IdMap& by_color,
                   const std::optional<RunImage>& before, RowMatch& match) {
    std::vector<bool> is_taken(table.entries.size());
    std::size_t kept = 0;
    const auto offer = [&](std::size_t province, std::size_t row) {
        if (match.rows[province] || is_taken[row]) return;
        match.rows[province] = row;
        is_taken[row] = true;
        ++kept;
    };
    for (std::size_t i = 0; i < match.rows.size() && draft.are_colors_keys; ++i) {
        const auto& color = draft.provinces[i].color;
        if (color && by_color.get(*color) != 0) offer(i, by_color.get(*color) - 1);
    }
    std::vector<bool> is_painted(table.entries.size() + 1);
    if (before) {
        for (const Run& run : before->runs()) is_painted[run.value] = true;
        const auto painted = static_cast<std::size_t>(std::count(is_painted.begin() + 1, is_painted.end(), true));
        const auto [overlaps, is_in_place] = find_overlaps(*before, draft.labels);
        const auto alike = std::ranges::count_if(overlaps, [&](const Overlap& overlap) {
            return overlap.likeness > redrawn_likeness && !match.rows[overlap.after - 1];
        });
        match.is_poor = 2 * (kept + alike) < std::min(painted, match.rows.size());
        match.is_in_place = is_in_place && !match.is_poor;
        const double enough = match.is_poor ? certain_likeness : least_likeness;
        for (const Overlap& overlap : overlaps) {
            // Its colour has taken a row to where another was.
            const auto row = match.rows[overlap.after - 1];
            if (row && *row != overlap.before - 1 && overlap.likeness > redrawn_likeness && is_painted[*row + 1])
                match.doubtful_rows.push_back(*row);
            if (overlap.likeness > enough) offer(overlap.after - 1, overlap.before - 1);
        }
    }
    for (std::size_t row = 0; row < table.entries.size() && match.is_in_place; ++row) {
        if (is_painted[row + 1]) continue;
        if (const auto at = position_in(draft.labels, table.table, table.table.rows()[row]))
            offer(draft.labels.at(at->first, at->second) - 1, row);
    }
}

void choose_ids(const SourceDraft& draft, const ProvinceTable& table, RowMatch& match) {
    std::int64_t last_number = 0;
    std::unordered_set<std::string_view> used;
    const auto reserve = [&](const std::string& key) {
        used.insert(key);
        if (const auto number = parse_integer(key); number < limits::province_id)
            last_number = std::max(last_number, number.value_or(0));
    };
    for (const DraftProvince& province : draft.provinces) reserve(province.key);
    const auto keys = used;
    for (const auto& entry : table.entries) reserve(entry.key);
    const auto own_id = [&](std::size_t row) {
        std::string id = table.entries[row].key;
        if (!keys.contains(id)) return id;
        if (parse_integer(id)) return std::to_string(++last_number);
        while (used.contains(id)) id += "_old";
        return id;
    };
    match.row_ids.resize(table.entries.size());
    for (std::size_t i = 0; i < match.rows.size(); ++i) {
        std::string id = draft.provinces[i].key;
        if (const auto row = match.rows[i]) {
            const auto& imported = match.imported[*row];
            const bool is_users = imported && imported->province.key == id && !keys.contains(table.entries[*row].key);
            if (id.empty() || is_users) id = own_id(*row);
            match.row_ids[*row] = id;
        }
        match.ids.push_back(id.empty() ? std::to_string(++last_number) : id);
    }
    for (std::size_t row = 0; row < match.row_ids.size(); ++row) {
        // Where rows are known by their names or their order, there is no id to change.
        if (!table.id || table.id == table.name) match.row_ids[row] = table.entries[row].key;
        if (match.row_ids[row].empty()) match.row_ids[row] = own_id(row);
    }
}

}  // namespace

std::optional<std::pair<int, int>> position_in(const RunImage& image, const Table& table, const Table::Row& row) {
    const std::int64_t x = parse_whole_number(cell(row, table.find_column({"x"}))).value_or(-1);
    const std::int64_t y = parse_whole_number(cell(row, table.find_column({"y"}))).value_or(-1);
    if (x < 0 || y < 0 || x >= image.width() || y >= image.height()) return std::nullopt;
    return std::pair(static_cast<int>(x), static_cast<int>(y));
}

RowMatch match_rows(const SourceDraft& draft, const ProvinceTable& table, const EarlierSource& earlier) {
    RowMatch match;
    match.rows.resize(draft.provinces.size());
    match.imported = read_record(earlier.record, table, draft.columns);
    IdMap by_color;
    for (std::size_t row = table.entries.size(); row-- > 0;)
        by_color.set(table.entries[row].color, static_cast<std::uint32_t>(row) + 1);
    std::optional<RunImage> before;
    if (earlier.colors) before = earlier.colors->transformed([&](std::uint32_t color) { return by_color.get(color); });
    if (!draft.has_data) {
        match_picture(draft, table, by_color, before, match);
    } else if (!table.entries.empty()) {
        match_shapes(draft, table, before ? find_shared_ground(draft, earlier, *before) : std::nullopt, match);
    }
    choose_ids(draft, table, match);
    return match;
}

void warn_of_changes(const RowMatch& match, const ProvinceTable& table, Diagnostics& diagnostics) {
    const auto& rows = table.table.rows();
    for (const std::size_t row : match.doubtful_rows) {
        diagnostics.warn(
            "moved-province", table.table.locate(rows[row]),
            fmt::format("{} keeps its row, but it lies elsewhere now, or its name does", describe_row(table, row)));
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (match.row_ids[row] == table.entries[row].key) continue;
        diagnostics.warn("changed-id", table.table.locate(rows[row]),
                         fmt::format("{} is now {}, to follow the imported ids; change it in any table that names it",
                                     describe_row(table, row), match.row_ids[row]));
    }
}

std::string describe_row(const ProvinceTable& table, std::size_t row) {
    const std::string& name = cell(table.table.rows()[row], table.name);
    return fmt::format("province {}{}", table.entries[row].key, name.empty() ? "" : " (" + name + ")");
}

}  // namespace mapbake
