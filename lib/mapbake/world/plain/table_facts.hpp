#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "mapbake/world/plain/plain_tables.hpp"
#include "mapbake/world/province_finder.hpp"
#include "mapbake/world/reader/world_builder.hpp"

namespace mapbake {

/// Whether a cell is a dash, which stands for no value.
bool is_dash(std::string_view cell);

/// The columns of one table that are modes, and those that describe a mode's values, as `faith_color` does.
struct ModeColumns {
    struct Values {
        std::size_t column = 0;
        std::string mode;
    };
    struct Descriptions {
        std::size_t column = 0;
        std::string mode;
        bool is_color = false;  ///< If not, it has names.
    };

    std::vector<Values> values;
    std::vector<Descriptions> descriptions;
};

/// The column that has the colours of the owners, or with `is_color` false, their names.
Column find_owner_description(const Table& table, bool is_color);

/// Turns cells into a world's facts, by the same rules for every table. Dated rows must come in order of date.
class TableFacts {
public:
    /// If the builder's world has a list of countries, `is_listed`, any other tag gets a warning.
    TableFacts(WorldBuilder& builder, Diagnostics& diagnostics, bool is_listed, bool is_thorough);

    /// Makes `tag` a country.
    void define_country(const std::string& tag, const std::string& name, const Origin& origin);
    /// The country with this tag or name, in any letter case. Failing that, the first such spelling that was seen.
    const std::string& tag_for(const std::string& text);

    /// `mode_of` gives each column's attribute, or nothing to leave it out. The column `owner` gives the owners too.
    ModeColumns open_modes(const Table& table, const std::function<std::string(std::size_t)>& mode_of, Column owner);
    /// Gives `provinces` the row's cells that are not blank. A dash clears an owner, and with `does_dash_clear` any
    /// value.
    void set_modes(const ModeColumns& columns, const Table::Row& row, std::span<const ProvinceIndex> provinces,
                   const Origin& origin, bool does_dash_clear = false);

    /// These take a cell, and do nothing if it is blank.
    void set_color(const std::string& mode, const std::string& value, const std::string& text, const Origin& origin);
    void set_name(const std::string& mode, const std::string& value, const std::string& text, const Origin& origin);
    void describe_country(const std::string& tag, const CountryColumns& columns, const Table& table,
                          const Table::Row& row, const Origin& origin);

    /// Warns of countries that are each other's overlords, and names by its tag each that has no name.
    World finish();

private:
    using Spellings = std::unordered_map<std::string, std::string>;
    struct Stated {
        std::string text;
        std::optional<Date> since;
        Location where;
    };

    void learn_spellings(const Attribute& attribute);
    const std::string& spelling_in(const std::string& mode, const std::string& text);
    /// Whether it counts at the world's date. Warns if the same moment has another text.
    bool state(std::string_view field, const std::string& mode, const std::string& value, const std::string& text,
               const Origin& origin);
    void set_overlord(const std::string& tag, const std::string& text, const Origin& origin);
    void set_capital(const std::string& tag, const std::string& text, const Origin& origin);
    void warn_of_loops();

    WorldBuilder& builder_;
    Diagnostics& diagnostics_;
    bool is_listed_;
    bool is_thorough_;
    /// By the folded spelling, and for the modes by their own too.
    Spellings tags_;
    Spellings tags_by_name_;
    std::unordered_map<std::string, Spellings> known_values_;
    std::unordered_map<std::string, Stated> stated_;
    std::map<std::string, Location> overlord_lines_;
    std::optional<ProvinceFinder> finder_;
};

/// The provinces of each owner.
std::unordered_map<std::string, std::vector<ProvinceIndex>> provinces_by_owner(const World& world);

}  // namespace mapbake
