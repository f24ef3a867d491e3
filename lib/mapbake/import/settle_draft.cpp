#include "mapbake/import/settle_draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "mapbake/core/color.hpp"
#include "mapbake/core/footprints.hpp"
#include "mapbake/core/id_map.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/import/match_rows.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

using Cells = std::map<std::size_t, std::string>;

/// A map without owners is drawn in these, so water is blue and land is not. They widen as the choice runs out.
std::uint32_t invent_color(Kind kind, std::size_t province, unsigned attempt) {
    const std::uint64_t bits = scramble(std::uint64_t{province} << 8U ^ scramble(attempt));
    if (attempt > 8) return bits & 0xFFFFFFU;
    const auto pick = [&](unsigned shift, double low, double high) {
        return low + (high - low) * static_cast<double>(bits >> shift & 0xFFFFU) / 0xFFFF;
    };
    if (is_water(kind)) return rgb_from_hsv(pick(0, 0.55, 0.62), pick(16, 0.4, 0.75), pick(32, 0.55, 0.9)).packed();
    if (kind == Kind::wasteland) return rgb_from_hsv(pick(0, 0, 1), pick(16, 0, 0.15), pick(32, 0.3, 0.55)).packed();
    return rgb_from_hsv(pick(0, 0, 0.45), pick(16, 0.25, 0.7), pick(32, 0.6, 0.98)).packed();
}

/// The table with the columns that it lacks. Measured ones that the user has taken out stay out.
std::string with_columns(const std::string& file, std::string text, const SourceDraft& draft, bool is_first) {
    if (text.empty()) text = "id,color,name,kind,owner\n";
    std::vector<DraftColumn> wanted{{"kind", true}, {"x", true}, {"y", true}, {"pixels", true}};
    for (std::size_t i = 0; i < draft.columns.size(); ++i) {
        if (std::ranges::any_of(draft.provinces,
                                [&](const DraftProvince& province) { return !province.cells[i].empty(); }))
            wanted.push_back(draft.columns[i]);
    }
    const ProvinceTable provinces(file, text);
    std::vector<std::string> headings;
    for (const DraftColumn& column : wanted) {
        if (!provinces.find_column(column.heading) && (is_first || !column.is_measured))
            headings.push_back(column.heading);
    }
    if (headings.empty()) return text;
    return spliced(text, provinces.table.add_columns(text, headings));
}

class DraftSettler {
public:
    DraftSettler(const SourceDraft& draft, const EarlierSource& earlier, const std::string& file,
                 const std::string& text)
        : draft_(draft),
          old_width_(text.empty() ? 0 : ProvinceTable(file, text).table.columns().size()),
          text_(with_columns(file, text, draft, !earlier.colors)),
          provinces_(file, text_),
          match_(match_rows(draft, provinces_, earlier)),
          footprints_(measure_footprints(draft.labels, draft.provinces.size())),
          x_(provinces_.table.find_column({"x"})),
          y_(provinces_.table.find_column({"y"})),
          pixels_(provinces_.table.find_column({"pixels"})) {
        if (match_.is_poor && earlier.is_guarded) {
            throw InputError({file},
                             "this table has been edited, and seems to be of another map: most of the picture's "
                             "provinces are like none of its own",
                             "other-map");
        }
        for (const DraftColumn& column : draft.columns) columns_.push_back(provinces_.find_column(column.heading));
        choose_colors(earlier);
    }

    void use_ids(const std::vector<std::string>& ids) { match_.ids = ids; }

    SettledSource settle(Diagnostics& diagnostics) {
        result_.colors = draft_.labels.transformed([&](std::uint32_t label) { return colors_[label - 1]; });
        warn_of_changes(match_, provinces_, diagnostics);
        result_.table = spliced(text_, update_rows(diagnostics));
        append_rows();
        for (std::size_t i = 0; i < colors_.size() && draft_.has_data; ++i)
            record_.push_back({match_.ids[i], colors_[i], draft_.provinces[i]});
        if (draft_.has_data) result_.record = spell_record(record_, draft_.columns);
        return std::move(result_);
    }

private:
    void choose_colors(const EarlierSource& earlier) {
        IdMap used;
        for (const auto& entry : provinces_.entries) used.set(entry.color, used.get(entry.color) + 1);
        IdMap painted;
        if (earlier.colors) {
            for (const Run& run : earlier.colors->runs()) painted.set(run.value, 1);
        }
        IdMap wanted;
        for (const DraftProvince& province : draft_.provinces) {
            if (province.color) wanted.set(*province.color, 1);
        }
        IdMap claimed;
        for (std::size_t i = 0; i < match_.rows.size(); ++i) {
            const DraftProvince& province = draft_.provinces[i];
            const bool is_free = province.color && used.get(*province.color) == 0;
            std::optional<std::uint32_t> color;
            if (const auto row = match_.rows[i]) {
                // A row follows its province to a new colour, unless the user has typed one.
                const std::uint32_t own = provinces_.entries[*row].color;
                const bool follows = is_free && draft_.are_colors_keys && painted.get(own) != 0;
                if (!follows && claimed.get(own) == 0) color = own;
            }
            if (!color && is_free) color = province.color;
            for (unsigned attempt = 0; !color; ++attempt) {
                const std::uint32_t invented = invent_color(province.kind, i, attempt);
                if (used.get(invented) == 0 && wanted.get(invented) == 0) color = invented;
            }
            used.set(*color, 1);
            claimed.set(*color, 1);
            colors_.push_back(*color);
        }
    }

    static void put(Cells& cells, Column column, std::string text) {
        if (column) cells[*column] = std::move(text);
    }

    void put_position(Cells& cells, std::size_t province) const {
        put(cells, x_, std::to_string(footprints_[province + 1].x));
        put(cells, y_, std::to_string(footprints_[province + 1].y));
    }

    [[nodiscard]] bool is_new(Column column) const { return column && *column >= old_width_; }

    /// Whether the row has no position, or a pixel that is not its province's. Other numbers are the user's own.
    [[nodiscard]] bool needs_position(const Table::Row& row, std::size_t province) const {
        if (const auto at = position_in(draft_.labels, provinces_.table, row))
            return draft_.labels.at(at->first, at->second) != province + 1;
        return std::ranges::all_of(
            std::array{x_, y_}, [&](Column column) { return leading_digits(cell(row, column)) == cell(row, column); });
    }

    Cells changes_for(std::size_t place, std::size_t province) {
        const Table::Row& row = provinces_.table.rows()[place];
        const auto& imported = match_.imported[place];
        const DraftProvince& found = draft_.provinces[province];
        Cells cells;
        if (colors_[province] != provinces_.entries[place].color) cells = provinces_.colors.spell(colors_[province]);
        if (needs_position(row, province)) put_position(cells, province);
        if (parse_whole_number(cell(row, pixels_)) != footprints_[province + 1].pixels)
            put(cells, pixels_, std::to_string(footprints_[province + 1].pixels));
        const Kind kind = provinces_.entries[place].kind;
        if (is_new(provinces_.kind) ||
            (draft_.has_data && imported && kind == imported->province.kind && kind != found.kind))
            put(cells, provinces_.kind, std::string(name_of(found.kind)));
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            const std::string& text = cell(row, columns_[i]);
            if (!columns_[i] || text == found.cells[i]) continue;
            const bool is_unedited = draft_.has_data && imported && text == imported->province.cells[i];
            if (!is_unedited && equals_ignoring_case(text, found.cells[i])) continue;
            if (is_unedited || draft_.columns[i].is_measured || is_new(columns_[i])) {
                put(cells, columns_[i], found.cells[i]);
            } else if (!found.cells[i].empty()) {
                ++(imported ? result_.edited_cells : result_.differing_cells);
            }
        }
        return cells;
    }

    /// The changes to the row of a province that is gone.
    Cells retire(std::size_t place) {
        Cells cells;
        put(cells, pixels_, "0");
        // Or a later import would give the row to whatever lies there now.
        for (const Column column : {x_, y_}) {
            if (!match_.is_in_place && parse_integer(cell(provinces_.table.rows()[place], column)))
                put(cells, column, "");
        }
        if (const auto& imported = match_.imported[place]) {
            record_.push_back({match_.row_ids[place], provinces_.entries[place].color, imported->province});
            if (match_.row_ids[place] != provinces_.entries[place].key) record_.back().province.key.clear();
        }
        return cells;
    }

    std::vector<Splice> update_rows(Diagnostics& diagnostics) {
        std::vector<std::optional<std::size_t>> owners(provinces_.entries.size());
        for (std::size_t i = 0; i < match_.rows.size(); ++i) {
            if (const auto row = match_.rows[i]) owners[*row] = i;
        }
        std::vector<Splice> splices;
        for (std::size_t i = 0; i < owners.size(); ++i) {
            const Table::Row& row = provinces_.table.rows()[i];
            Cells cells;
            if (const auto province = owners[i]) {
                cells = changes_for(i, *province);
                ++result_.kept_rows;
            } else {
                cells = retire(i);
                diagnostics.warn("unpainted-province", provinces_.table.locate(row),
                                 describe_row(provinces_, i) + " is not on the map; its row is kept");
            }
            if (match_.row_ids[i] != provinces_.entries[i].key) put(cells, provinces_.id, match_.row_ids[i]);
            if (!cells.empty())
                std::ranges::move(provinces_.table.set_cells(text_, row, cells), std::back_inserter(splices));
        }
        return splices;
    }

    void append_rows() {
        const std::string line_end = line_end_of(text_);
        for (std::size_t i = 0; i < match_.rows.size(); ++i) {
            if (match_.rows[i]) continue;
            const DraftProvince& province = draft_.provinces[i];
            Cells cells = provinces_.colors.spell(colors_[i]);
            put(cells, provinces_.id, match_.ids[i]);
            put(cells, provinces_.kind, std::string(name_of(province.kind)));
            put(cells, pixels_, std::to_string(footprints_[i + 1].pixels));
            put_position(cells, i);
            for (std::size_t c = 0; c < columns_.size(); ++c) put(cells, columns_[c], province.cells[c]);
            std::vector<std::string> row(provinces_.table.columns().size());
            for (auto& [column, text] : cells) row[column] = std::move(text);
            result_.table += missing_line_end(result_.table) + provinces_.table.spell_row(row) + line_end;
            ++result_.added_rows;
            result_.added_water += static_cast<std::size_t>(is_water(province.kind));
        }
    }

    const SourceDraft& draft_;
    /// How many columns the table had.
    std::size_t old_width_;
    std::string text_;
    ProvinceTable provinces_;
    RowMatch match_;
    std::vector<ImportedRow> record_;
    /// These have an entry for each of the draft's provinces; `footprints_` from 1.
    std::vector<std::uint32_t> colors_;
    std::vector<Footprint> footprints_;
    Column x_;
    Column y_;
    Column pixels_;
    /// For each of the draft's columns.
    std::vector<Column> columns_;
    SettledSource result_;
};

}  // namespace

SettledSource settle_draft(const SourceDraft& draft, const EarlierSource& earlier, Diagnostics& diagnostics) {
    if (draft.provinces.size() > limits::provinces) {
        throw InputError(
            {}, fmt::format("there would be {} provinces; the limit is {}", draft.provinces.size(), limits::provinces));
    }
    if (trim(without_byte_order_mark(earlier.table)).empty())
        return DraftSettler(draft, {}, draft.table.empty() ? earlier.table_file : draft.table_file, draft.table)
            .settle(diagnostics);
    return DraftSettler(draft, earlier, earlier.table_file, earlier.table).settle(diagnostics);
}

SettledSource settle_with_ids(const SourceDraft& draft, const std::vector<std::string>& ids, const std::string& file,
                              Diagnostics& diagnostics) {
    DraftSettler settler(draft, {}, file, {});
    settler.use_ids(ids);
    return settler.settle(diagnostics);
}

}  // namespace mapbake
