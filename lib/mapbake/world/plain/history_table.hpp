#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mapbake/world/plain/table_facts.hpp"

namespace mapbake {

/// history.csv. A row changes a province from its date on, or a country if it has a tag and no id.
struct HistoryTable {
    struct Event {
        Date date;
        std::size_t row = 0;
        /// Nothing in a country's row.
        std::optional<ProvinceIndex> province;
    };

    /// `start` is the world before any history. Rows for provinces that it lacks get a warning. Throws InputError for
    /// a bad table, and for dates that could be read in two ways.
    HistoryTable(std::string file, std::string_view text, const World& start, Diagnostics& diagnostics);

    /// The day that `start` shows: the first date, if its rows only repeat that world or give it its first owners;
    /// otherwise the New Year's Day before. There must be events.
    [[nodiscard]] Date start_date(const World& start) const;
    /// What the rows of provinces have as owners, at any date.
    [[nodiscard]] std::set<std::string> owners() const;
    /// Whether a row of a province, or else of a country, has a value there that is a mode's.
    [[nodiscard]] bool is_mode(std::size_t column, bool of_provinces) const;
    /// The cells that state `when`, by their columns.
    [[nodiscard]] std::map<std::size_t, std::string> spell(Date when) const;

    Table table;
    /// With `month`, it has only the year.
    Column date;
    Column month;
    Column day;
    Column id;
    Column tag;
    Column name;
    Column kind;
    Column owner;
    ColorColumns colors;
    CountryColumns country;
    /// By date, and then by row.
    std::vector<Event> events;
};

}  // namespace mapbake
