#include "mapbake/world/plain/extend_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "mapbake/core/footprints.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/world/plain/plain_tables.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

using RowCells = std::map<std::size_t, std::string>;

bool is_blank(std::string_view text) {
    return trim(without_byte_order_mark(text)).empty();
}

std::string spell_cells(const Table& table, const RowCells& cells) {
    std::vector<std::string> row(table.columns().size());
    for (const auto& [column, text] : cells) row[column] = text;
    return table.spell_row(row);
}

std::string with_measured_columns(const std::string& file, const std::string& text) {
    const ProvinceTable provinces(file, text);
    std::vector<std::string> headings{"x", "y", "pixels"};
    std::erase_if(headings, [&](const std::string& heading) { return provinces.find_column(heading).has_value(); });
    return spliced(text, provinces.table.add_columns(text, headings));
}

/// Where each colour is, in the terms of one table.
class MeasuredColumns {
public:
    MeasuredColumns(const Table& table, const RunImage& colors, const std::vector<Patch>& patches)
        : x_(table.find_column({"x"})),
          y_(table.find_column({"y"})),
          pixels_(table.find_column({"pixels"})),
          colors_(colors) {
        for (std::size_t i = 0; i < patches.size(); ++i)
            numbers_.set(patches[i].value, static_cast<std::uint32_t>(i + 1));
        if (x_ || y_ || pixels_)
            footprints_ = measure_footprints(
                colors.transformed([&](std::uint32_t color) { return numbers_.get(color); }), patches.size());
    }

    /// What `row` lacks, or has wrong. A position that is inside stays, and so do numbers that are no pixel's.
    [[nodiscard]] RowCells corrections(const Table::Row& row, std::uint32_t color) const {
        RowCells cells;
        if (footprints_.empty()) return cells;
        const Footprint& footprint = footprints_[numbers_.get(color)];
        if (pixels_ && parse_whole_number(row.cells[*pixels_]) != footprint.pixels)
            cells[*pixels_] = std::to_string(footprint.pixels);
        if (!x_ || !y_ || footprint.pixels == 0) return cells;
        const auto is_count = [&](std::size_t column) {
            return leading_digits(row.cells[column]) == row.cells[column];
        };
        const std::int64_t x = parse_integer(row.cells[*x_]).value_or(colors_.width());
        const std::int64_t y = parse_integer(row.cells[*y_]).value_or(colors_.height());
        if (!is_count(*x_) || !is_count(*y_)) return cells;
        if (x < colors_.width() && y < colors_.height() &&
            colors_.at(static_cast<int>(x), static_cast<int>(y)) == color)
            return cells;
        cells[*x_] = std::to_string(footprint.x);
        cells[*y_] = std::to_string(footprint.y);
        return cells;
    }

private:
    Column x_;
    Column y_;
    Column pixels_;
    const RunImage& colors_;
    IdMap numbers_;
    std::vector<Footprint> footprints_;
};

}  // namespace

ExtendedTable extend_province_table(const std::string& file, std::string text, const RunImage& colors,
                                    Diagnostics& diagnostics, OldRows old_rows) {
    if (is_blank(text)) text = "id,color,name,kind,owner,x,y,pixels\n";
    if (old_rows == OldRows::measure) text = with_measured_columns(file, text);
    const ProvinceTable provinces(file, text);
    const Table& table = provinces.table;
    const std::vector<Patch> patches = list_patches(colors);
    if (patches.size() > limits::provinces) {
        throw InputError({file}, fmt::format("the image has {} colours; the limit is {} provinces", patches.size(),
                                             limits::provinces));
    }
    const MeasuredColumns measured(table, colors, patches);
    std::unordered_set<std::uint32_t> unlisted;
    for (const Patch& patch : patches) unlisted.insert(patch.value);
    std::unordered_set<std::string_view> keys;
    std::int64_t last_number = 0;
    ExtendedTable result{.kept_rows = provinces.entries.size()};
    std::vector<Splice> splices;
    for (std::size_t i = 0; i < provinces.entries.size(); ++i) {
        const auto& entry = provinces.entries[i];
        const Table::Row& row = table.rows()[i];
        keys.insert(entry.key);
        if (provinces.is_numbered) last_number = std::max(last_number, parse_integer(entry.key).value_or(0));
        if (unlisted.erase(entry.color) == 0) {
            diagnostics.warn("unpainted-province", table.locate(row),
                             fmt::format("province {} has no pixels; its row is kept", entry.key));
        }
        const RowCells cells = measured.corrections(row, entry.color);
        if (cells.empty()) continue;
        ++result.stale_rows;
        if (old_rows == OldRows::measure)
            std::ranges::move(table.set_cells(text, row, cells), std::back_inserter(splices));
    }
    result.text = spliced(text, splices);
    result.added_rows = unlisted.size();
    if (!unlisted.empty()) result.text += missing_line_end(text);
    const std::string line_end = line_end_of(text);
    const Table::Row blank{.cells = std::vector<std::string>(table.columns().size())};
    for (const Patch& patch : patches) {
        if (!unlisted.contains(patch.value)) continue;
        std::string key = provinces.is_numbered ? std::to_string(++last_number) : color_key(patch.value);
        while (keys.contains(key)) key += '_';
        RowCells cells = provinces.colors.spell(patch.value);
        cells.merge(measured.corrections(blank, patch.value));
        if (provinces.id) cells[*provinces.id] = std::move(key);
        if (provinces.kind) cells[*provinces.kind] = name_of(patch.value == transparent_color ? Kind::sea : Kind::land);
        result.text += spell_cells(table, cells) + line_end;
    }
    return result;
}

ExtendedTable start_country_table(const std::string& file, std::string text,
                                  const std::function<Categories()>& list_countries) {
    if (is_blank(text)) text = "tag,name,color,overlord,capital\n";
    const CountryTable countries(file, text);
    const Table& table = countries.table;
    ExtendedTable result{text, table.rows().size()};
    if (result.kept_rows > 0) return result;
    const std::string line_end = line_end_of(text);
    for (const auto& [tag, country] : list_countries()) {
        RowCells cells = countries.columns.colors.spell(country.color.value_or(generated_color(tag)).packed());
        if (countries.columns.name && country.name != tag) cells[*countries.columns.name] = country.name;
        cells[countries.tag.value_or(0)] = tag;
        result.text += missing_line_end(result.text) + spell_cells(table, cells) + line_end;
        ++result.added_rows;
    }
    return result;
}

}  // namespace mapbake
