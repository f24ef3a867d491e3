#include "mapbake/world/plain/history_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "mapbake/core/text.hpp"
#include "mapbake/io/cell_dates.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

std::vector<Date> dates_of(const HistoryTable& history) {
    const auto& rows = history.table.rows();
    std::vector<std::string> texts;
    texts.reserve(rows.size());
    for (const Table::Row& row : rows) {
        std::string& text = texts.emplace_back(cell(row, history.date));
        if (text.empty()) throw InputError(history.table.locate(row), "this row has no date");
        if (cell(row, history.month).empty()) continue;
        // With four digits, no year is taken for a day.
        if (const auto year = parse_whole_number(text)) text = fmt::format("{:04}", *year);
        text += fmt::format(" {} {}", cell(row, history.month), cell(row, history.day));
    }
    const CellDates read = read_dates(std::vector<std::string_view>(texts.begin(), texts.end()));
    std::vector<Date> dates;
    dates.reserve(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::optional<Date>& date = read.dates[i];
        if (!date || i == read.ambiguous) {
            throw InputError(history.table.locate(rows[i]),
                             fmt::format("'{}' {}: write the whole year first, as in 1444.11.30", texts[i],
                                         date ? "could have its day or its month first" : "is not a date"));
        }
        dates.push_back(*date);
    }
    return dates;
}

/// Whether a row with no id is a country's, and no province's that lacks it.
bool is_of_country(const HistoryTable& history, const Table::Row& row) {
    const auto is_filled = [&](Column column) { return !cell(row, column).empty(); };
    const auto keys =
        std::ranges::count_if(std::array{history.date, history.month, history.day, history.tag}, is_filled);
    return is_filled(history.tag) && !is_filled(history.kind) &&
           (history.owner == history.tag || !is_filled(history.owner)) &&
           std::ssize(row.cells) - std::ranges::count(row.cells, "") > keys;
}

/// What cannot be taken at any date is refused at every date.
void check_province_row(const HistoryTable& history, const Table::Row& row, const Province& province,
                        std::uint32_t transparent_id) {
    const Table& table = history.table;
    if (!is_dash(cell(row, history.kind))) read_kind(table, row, history.kind);
    const std::uint32_t own = province.id == transparent_id ? transparent_color : province.color.packed();
    if (history.colors.read(table, row).value_or(own) != own) {
        throw InputError(table.locate(row),
                         "a province's colour in the image cannot change; to recolour a country, give "
                         "it a row with its 'tag' and no 'id'");
    }
    for (const Column column : {history.country.overlord, history.country.subject_type}) {
        if (cell(row, column).empty()) continue;
        throw InputError(
            table.locate(row),
            fmt::format("only a country has '{}': give it a row with its 'tag' and no 'id'", table.columns()[*column]));
    }
}

void warn_of_rival_rows(const HistoryTable& history, Diagnostics& diagnostics) {
    const Table& table = history.table;
    std::vector<HistoryTable::Event> events = history.events;
    std::erase_if(events, [](const auto& event) { return !event.province; });
    std::ranges::stable_sort(events, {}, &HistoryTable::Event::province);
    std::vector<const Table::Row*> stating(table.columns().size());
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (i > 0 && (events[i].province != events[i - 1].province || events[i].date != events[i - 1].date))
            std::ranges::fill(stating, nullptr);
        const Table::Row& row = table.rows()[events[i].row];
        for (std::size_t column = 0; column < stating.size(); ++column) {
            const bool is_key =
                column == history.date || column == history.month || column == history.day || column == history.id;
            if (is_key || row.cells[column].empty() || table.columns()[column].empty()) continue;
            const Table::Row* earlier = std::exchange(stating[column], &row);
            if (earlier == nullptr || equals_ignoring_case(earlier->cells[column], row.cells[column])) continue;
            diagnostics.warn("several-values", table.locate(row),
                             fmt::format("the {} of {} on {} is '{}' here and '{}' in line {}; this one counts",
                                         table.columns()[column], cell(row, history.id), to_string(events[i].date),
                                         row.cells[column], earlier->cells[column], earlier->line));
        }
    }
}

bool repeats(const HistoryTable& history, const HistoryTable::Event& event, const std::vector<std::size_t>& modes,
             const World& world) {
    if (!event.province) return false;
    const Province& province = world.provinces[*event.province];
    const Table::Row& row = history.table.rows()[event.row];
    const auto is_as = [&](Column column, std::string_view value) {
        const std::string& text = cell(row, column);
        return text.empty() || equals_ignoring_case(is_dash(text) ? "" : text, value);
    };
    for (const std::size_t column : modes) {
        const Attribute* attribute = world.find_attribute(attribute_for(history.table.columns()[column]));
        if (!is_as(column, attribute != nullptr ? attribute->values[*event.province] : "")) return false;
    }
    return is_as(history.owner, world.owners()[*event.province]) && is_as(history.name, province.name) &&
           is_as(history.kind, name_of(province.kind));
}

void warn_of_history_headings(const HistoryTable& history, const World& start, Diagnostics& diagnostics) {
    const Table& table = history.table;
    warn_of_unnamed_columns(table, diagnostics);
    if (!history.owner || history.owner == history.tag) warn_of_near_heading(table, owner_attribute, diagnostics);
    if (!history.owner)
        warn_of_unread_owners(table, {history.id, history.name, history.country.overlord, history.country.capital},
                              start, diagnostics);
    if (!history.name) warn_of_near_heading(table, "name", diagnostics);
    if (const Column end = find_heading(table, {"end_date", "until", "to", "end"})) {
        diagnostics.warn(
            "near-heading", table.header_location(),
            fmt::format("'{}' ends nothing: a change lasts until a later row replaces it, or clears it with '-'",
                        table.columns()[*end]));
    }
}

/// A spreadsheet saves a date that has lost its format as the days since 1900.
void warn_of_day_numbers(const HistoryTable& history, Diagnostics& diagnostics) {
    if (history.date == find_heading(history.table, {"year"})) return;
    for (const Table::Row& row : history.table.rows()) {
        const std::string& text = cell(row, history.date);
        if (parse_whole_number(text).value_or(0) < 10000) continue;
        return diagnostics.warn(
            "ambiguous-date", history.table.locate(row),
            fmt::format("'{}' is taken for a year, and may be a spreadsheet's number for a day; write whole dates, "
                        "or call the column 'year'",
                        text));
    }
}

}  // namespace

HistoryTable::HistoryTable(std::string file, std::string_view text, const World& start, Diagnostics& diagnostics)
    : table(std::move(file), text,
            {"date", "id", "owner", "year", "name", "kind", "tag", "province", "province_id", "controller"}),
      date(find_heading(table, {"date", "year", "start_date", "since", "from", "when"})),
      id(find_province_column(table)),
      tag(find_heading(table, {"tag", "country", "country_tag", "nation"})),
      name(find_heading(table, {"name", "province_name", "new_name"})),
      kind(find_heading(table, {"kind", "province_type"})),
      owner(find_owner_column(table)),
      colors(table),
      country(table) {
    if (!date) fail_for_lack_of_column(table, "date", "the header needs a column 'date'");
    if (date == find_heading(table, {"year"})) month = find_heading(table, {"month"});
    if (month) day = find_heading(table, {"day"});
    if (!id && (!tag || (name && owner != tag))) id = std::exchange(name, std::nullopt);
    if (!id && !tag) fail_for_lack_of_column(table, "id", "the header needs a column 'id'");
    // As in provinces.csv, unless the rows have kinds of event there.
    for (const Column column : {find_province_heading(table, {"type", "kind"}), find_heading(table, {"type"})}) {
        const auto is_kind = [&](const Table::Row& row) {
            return is_dash(cell(row, column)) || parse_kind(cell(row, column));
        };
        if (!kind && column && std::ranges::all_of(table.rows(), is_kind)) kind = column;
    }
    warn_of_history_headings(*this, start, diagnostics);

    const std::vector<Date> dates = dates_of(*this);
    warn_of_day_numbers(*this, diagnostics);
    const ProvinceFinder finder(start);
    for (std::size_t i = 0; i < dates.size(); ++i) {
        const Table::Row& row = table.rows()[i];
        const std::string& key = cell(row, id);
        if (key.empty() && !is_of_country(*this, row)) throw InputError(table.locate(row), "this row has no id");
        const auto province = key.empty() ? std::nullopt : finder.find(key);
        if (province) check_province_row(*this, row, start.provinces[*province], start.transparent_id);
        if (province || key.empty()) {
            events.push_back({dates[i], i, province});
        } else {
            diagnostics.warn("unknown-province", table.locate(row), finder.complaint(key));
        }
    }
    std::ranges::stable_sort(events, {}, &Event::date);
    warn_of_rival_rows(*this, diagnostics);
}

Date HistoryTable::start_date(const World& start) const {
    const Date first = events.front().date;
    const std::span opening(events.begin(), std::ranges::upper_bound(events, first, {}, &Event::date));
    std::vector<std::size_t> modes;
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
        if (column != owner && is_mode(column, true)) modes.push_back(column);
    }
    const auto has_owner = [&](const Event& event) {
        return event.province && !cell(table.rows()[event.row], owner).empty();
    };
    if ((std::ranges::all_of(start.owners(), &std::string::empty) && std::ranges::any_of(opening, has_owner)) ||
        std::ranges::all_of(opening, [&](const Event& event) { return repeats(*this, event, modes, start); }))
        return first.exists() ? first : Date{first.year, 3, 1};
    return {first == Date{first.year} ? first.year - 1 : first.year};
}

std::set<std::string> HistoryTable::owners() const {
    std::set<std::string> tags;
    for (const Event& event : events) {
        const std::string& text = cell(table.rows()[event.row], owner);
        if (event.province && !text.empty() && !is_dash(text)) tags.insert(text);
    }
    return tags;
}

bool HistoryTable::is_mode(std::size_t column, bool of_provinces) const {
    if (column == date || column == month || column == day || column == id || column == name) return false;
    if (!of_provinces && (column == tag || country.contain(column))) return false;
    if (of_provinces && (column == kind || colors.contain(column) || (column == tag && tag != owner))) return false;
    return std::ranges::any_of(events, [&](const Event& event) {
        return event.province.has_value() == of_provinces && !table.rows()[event.row].cells[column].empty();
    });
}

std::map<std::size_t, std::string> HistoryTable::spell(Date when) const {
    if (!month || !day) return {{date.value_or(0), to_string(when)}};
    return {{date.value_or(0), std::to_string(when.year)},
            {*month, std::to_string(when.month)},
            {*day, std::to_string(when.day)}};
}

}  // namespace mapbake
