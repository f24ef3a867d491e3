#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mapbake/core/kind.hpp"
#include "mapbake/world/plain/headings.hpp"

/// The columns of a plain source's tables of provinces and countries.
namespace mapbake {

/// A colour is one column, or three.
struct ColorColumns {
    Column color;
    Column red;
    Column green;
    Column blue;

    explicit ColorColumns(const Table& table);

    [[nodiscard]] bool exist() const { return color || (red && green && blue); }
    [[nodiscard]] bool contain(std::size_t column) const;
    /// The row's packed colour, or `transparent_color`; nothing if it is blank. Throws InputError if it is no colour.
    [[nodiscard]] std::optional<std::uint32_t> read(const Table& table, const Table::Row& row) const;
    /// The reverse of `read`: cells, by their columns.
    [[nodiscard]] std::map<std::size_t, std::string> spell(std::uint32_t packed) const;
};

/// provinces.csv. Constructing one checks every row, and throws InputError at the first bad one.
struct ProvinceTable {
    struct Entry {
        std::uint32_t id = 0;
        std::string key;
        std::uint32_t color = 0;  ///< Packed, or `transparent_color`.
        Kind kind = Kind::land;
    };

    ProvinceTable(std::string file, std::string_view text);

    /// Those by which its header is told from a title.
    static Table::Names headings();
    /// The column that holds what a heading stands for, whatever this table calls it.
    [[nodiscard]] Column find_column(std::string_view heading) const;
    /// Whether the column is a mode too. One that is read as a field under an unusual heading stays one.
    [[nodiscard]] bool is_mode(std::size_t column) const;
    /// Of columns that may not be read as they are meant, and of ids that are not the table's numbers.
    void warn_of_doubts(Diagnostics& diagnostics) const;

    Table table;
    /// These two are one column where provinces are known by their names.
    Column id;
    Column name;
    Column kind;
    Column owner;
    ColorColumns colors;
    /// One for each of the table's rows.
    std::vector<Entry> entries;
    /// Whether the ids are the table's own numbers (plus one, if it counts from 0), and not the order of its rows.
    bool is_numbered = false;
};

/// What any table may say of a country.
struct CountryColumns {
    explicit CountryColumns(const Table& table);

    [[nodiscard]] bool contain(std::size_t column) const;

    Column name;
    ColorColumns colors;
    Column overlord;
    Column subject_type;
    Column capital;
};

/// countries.csv. Constructing one throws InputError if it has no column of tags.
struct CountryTable {
    CountryTable(std::string file, std::string_view text);

    Table table;
    /// Without tags, countries are known by their names.
    Column tag;
    CountryColumns columns;
};

/// Blank is land.
std::optional<Kind> parse_kind(std::string_view text);
/// Throws InputError if the cell names no kind.
Kind read_kind(const Table& table, const Table::Row& row, Column column);

/// The attribute that a column with this name becomes: its name, unless that is taken by something else.
std::string attribute_for(const std::string& column);

}  // namespace mapbake
