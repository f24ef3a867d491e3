#include "mapbake/import/import_record.hpp"

#include <unordered_map>

#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

constexpr auto recorded_cell_prefix = "cell_";

std::vector<ImportedRow> parse_record(const std::string& record, const std::vector<DraftColumn>& columns) {
    const Table table({}, record, {"id", "shape"});
    std::vector<Column> places;
    for (const char* heading : {"id", "color", "key", "shape", "kind"}) places.push_back(table.find_column({heading}));
    const std::size_t first_cell = places.size();
    for (const DraftColumn& column : columns)
        places.push_back(table.find_column({recorded_cell_prefix + column.heading}));
    std::vector<ImportedRow> rows;
    for (const Table::Row& row : table.rows()) {
        rows.push_back(
            {cell(row, places[0]),
             static_cast<std::uint32_t>(parse_integer(cell(row, places[1])).value_or(0)),
             {.key = cell(row, places[2]), .kind = read_kind(table, row, places[4]), .shape = cell(row, places[3])}});
        for (std::size_t i = first_cell; i < places.size(); ++i)
            rows.back().province.cells.push_back(cell(row, places[i]));
    }
    return rows;
}

}  // namespace

std::string spell_record(const std::vector<ImportedRow>& rows, const std::vector<DraftColumn>& columns) {
    std::vector<std::string> cells{"id", "color", "key", "shape", "kind"};
    for (const DraftColumn& column : columns) cells.push_back(recorded_cell_prefix + column.heading);
    const Table table({}, "id,color\n", {"id"});
    std::string text = table.spell_row(cells) + '\n';
    for (const auto& [id, color, province] : rows) {
        cells = {id, std::to_string(color), province.key, province.shape, std::string(name_of(province.kind))};
        cells.insert(cells.end(), province.cells.begin(), province.cells.end());
        text += table.spell_row(cells) + '\n';
    }
    return text;
}

std::vector<std::optional<ImportedRow>> read_record(const std::string& record, const ProvinceTable& table,
                                                    const std::vector<DraftColumn>& columns) {
    std::vector<std::optional<ImportedRow>> result(table.entries.size());
    std::vector<ImportedRow> rows;
    try {
        if (!record.empty()) rows = parse_record(record, columns);
    } catch (const InputError&) {
        return result;
    }
    std::unordered_map<std::uint32_t, std::size_t> by_color;
    std::unordered_map<std::string_view, std::size_t> by_id;
    for (std::size_t i = 0; i < result.size(); ++i) {
        by_color.emplace(table.entries[i].color, i);
        by_id.emplace(table.entries[i].key, i);
    }
    // It is the colour that ties a row to its place. The id stands in where the user has typed another colour.
    std::vector<ImportedRow> recolored;
    for (ImportedRow& row : rows) {
        if (const auto found = by_color.find(row.color); found != by_color.end()) {
            result[found->second] = std::move(row);
        } else {
            recolored.push_back(std::move(row));
        }
    }
    if (recolored.size() == rows.size()) return result;
    for (ImportedRow& row : recolored) {
        if (const auto found = by_id.find(row.id); found != by_id.end() && !result[found->second])
            result[found->second] = std::move(row);
    }
    return result;
}

}  // namespace mapbake
