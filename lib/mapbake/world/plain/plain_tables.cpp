#include "mapbake/world/plain/plain_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <unordered_map>
#include <unordered_set>

#include "mapbake/core/color.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/model/world.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

bool names_water(std::string_view text) {
    return is_water(parse_kind(text).value_or(Kind::land));
}

/// Whether every row has a cell of its own there.
bool tells_rows_apart(const Table& table, std::size_t column) {
    std::unordered_set<std::string_view> seen{""};
    return std::ranges::all_of(table.rows(), [&](const auto& row) { return seen.insert(row.cells[column]).second; });
}

/// Whether most of its cells are words, and not numbers or codes.
bool holds_names(const Table& table, std::size_t column) {
    std::ptrdiff_t lead = 0;
    for (const Table::Row& row : table.rows()) {
        const std::string& text = row.cells[column];
        if (!text.empty()) lead += std::ranges::any_of(text, is_digit) && text.find(' ') == std::string::npos ? -1 : 1;
    }
    return lead > 0;
}

/// Numbers that merely count the rows are the ids anyway.
bool seems_to_hold_ids(const Table& table, std::size_t column) {
    if (!table.columns()[column].ends_with("_id") && column != find_heading(table, {"no", "nr", "num", "number", "#"}))
        return false;
    std::int64_t place = 0;
    const auto number = [&](const Table::Row& row) { return parse_whole_number(row.cells[column]); };
    return tells_rows_apart(table, column) &&
           std::ranges::all_of(table.rows(), [&](const auto& row) { return number(row).has_value(); }) &&
           std::ranges::any_of(table.rows(), [&](const auto& row) { return number(row) != ++place; });
}

/// Beside a column `faith`, `faith_name` names the faiths.
bool seems_to_hold_names(const Table& table, std::size_t column) {
    const std::string& heading = table.columns()[column];
    const std::string stem = heading.substr(0, heading.rfind('_'));
    const bool is_name = heading.ends_with("_name") && !table.find_column({stem}) && !is_owner_heading(stem);
    return (is_name || heading == "title") && holds_names(table, column) && tells_rows_apart(table, column);
}

Column find_name_column(const Table& table) {
    if (const Column usual = find_heading(table, {"name", "province_name", "names"})) return usual;
    if (const Column column = find_province_heading(table, {"name"})) return column;
    const Column column = find_province_heading(table, {"", "s"});
    return column && holds_names(table, *column) ? column : find_heading(table, {"label"});
}

Column find_id_column(const Table& table, Column name) {
    const Column usual = find_heading(table, {"id", "province_id", "province"});
    if (usual) return usual != name || tells_rows_apart(table, *usual) ? usual : std::nullopt;
    for (const Column column :
         {find_province_heading(table, {"id", "key", "code", ""}), find_heading(table, {"key"})}) {
        if (column && column != name && tells_rows_apart(table, *column)) return column;
    }
    return std::nullopt;
}

/// Under another heading, kinds are known by their words. A column of ports may say `sea` too, but not `land`.
Column find_kind_column(const Table& table, Column owner) {
    if (const Column usual = table.find_column({"kind", "type", "province_type"})) return usual;
    const std::array likely{find_province_heading(table, {"type", "kind", "class"}),
                            find_heading(table, {"kind", "type", "kinds", "types", "class", "category"}),
                            find_heading(table, {"terrain", "terrain_type"})};
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
        const auto any = [&](const auto& test) {
            return std::ranges::any_of(table.rows(),
                                       [&](const Table::Row& row) { return test(row, row.cells[column]); });
        };
        if (any([](const auto&, const auto& text) { return !parse_kind(text); })) continue;
        if (!any([](const auto&, const auto& text) { return !text.empty(); })) continue;
        if (std::ranges::count(likely, column) > 0) return column;
        if (any([](const auto&, const auto& text) { return equals_ignoring_case(text, "land"); }) &&
            !any([&](const auto& row, const auto& text) { return names_water(text) && !cell(row, owner).empty(); }))
            return column;
    }
    return std::nullopt;
}

void warn_of_unread_water(const Table& table, Diagnostics& diagnostics) {
    const auto warn = [&](const Location& where, std::size_t column) {
        diagnostics.warn("near-heading", where,
                         fmt::format("no column gives the provinces' kinds, so all are land whatever '{}' says; add a "
                                     "column 'kind' with land, sea or lake",
                                     table.columns()[column]));
    };
    if (const Column flag =
            find_heading(table, {"is_sea", "is_water", "is_ocean", "is_land", "is_lake", "sea", "ocean"}))
        return warn(table.header_location(), *flag);
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
        const auto is_in_heading = [&](const char* word) {
            return table.columns()[column].find(word) != std::string::npos;
        };
        if (std::ranges::none_of(std::array{"type", "kind", "terrain", "biome", "class"}, is_in_heading)) continue;
        const auto row =
            std::ranges::find_if(table.rows(), [&](const auto& each) { return names_water(each.cells[column]); });
        if (row != table.rows().end()) return warn(table.locate(*row), column);
    }
}

/// Gives each entry its id, and says whether those are the table's own numbers.
bool assign_ids(const Table& table, std::vector<ProvinceTable::Entry>& entries) {
    std::vector<std::int64_t> numbers;
    numbers.reserve(entries.size());
    for (const auto& entry : entries) numbers.push_back(parse_whole_number(entry.key).value_or(-1));
    const std::int64_t shift = std::ranges::find(numbers, 0) != numbers.end() ? 1 : 0;
    const bool is_numbered =
        std::ranges::all_of(numbers, [&](std::int64_t n) { return n >= 0 && n <= limits::province_id - shift; });
    const bool looks_numbered = std::ranges::all_of(entries, [](const auto& entry) {
        return entry.key.find_first_not_of("0123456789.,' \xC2\xA0\xE2\x80\xAF") == std::string::npos;
    });
    std::unordered_map<std::string_view, int> lines;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        auto& entry = entries[i];
        const Location where = table.locate(table.rows()[i]);
        if (looks_numbered && numbers[i] < 0 && leading_digits(entry.key) != entry.key) {
            throw InputError(where,
                             fmt::format("the id '{}' is not a whole number: write it without separators", entry.key));
        }
        entry.id = static_cast<std::uint32_t>(is_numbered ? numbers[i] + shift : static_cast<std::int64_t>(i) + 1);
        if (is_numbered) entry.key = std::to_string(numbers[i]);
        if (const auto [first, is_new] = lines.emplace(entry.key, where.line); !is_new) {
            throw InputError(where, fmt::format("the id '{}' is already used in line {}", entry.key, first->second));
        }
    }
    return is_numbered;
}

void warn_of_lost_numbers(const ProvinceTable& provinces, Diagnostics& diagnostics) {
    const auto& entries = provinces.entries;
    const auto is_renumbered = [](const auto& entry) {
        return (!entry.key.empty() && leading_digits(entry.key) == entry.key) && entry.key != std::to_string(entry.id);
    };
    if (provinces.is_numbered || std::ranges::none_of(entries, is_renumbered)) return;
    // Where some ids are names, one of those is the cause; otherwise the highest is.
    const auto cause = std::ranges::max_element(entries, {}, [](const auto& entry) {
        const std::int64_t number = parse_whole_number(entry.key).value_or(-1);
        return number < 0 ? std::numeric_limits<std::int64_t>::max() : number;
    });
    diagnostics.warn(
        "renumbered-ids", provinces.table.locate(provinces.table.rows()[cause - entries.begin()]),
        fmt::format("the id '{}' cannot be a number from 1 to {} in the lookup, so all provinces are numbered "
                    "in row order; 'key' in world.json keeps the table's ids",
                    cause->key, limits::province_id));
}

}  // namespace

ColorColumns::ColorColumns(const Table& table)
    : color(table.find_column({"color", "colour", "hex", "rgb"})),
      red(table.find_column({"r", "red"})),
      green(table.find_column({"g", "green"})),
      blue(table.find_column({"b", "blue"})) {
    if (exist()) return;
    color = find_heading(table,
                         {"color", "colour", "hex", "rgb", "colors", "colours", "hex_color", "hex_colour", "color_hex",
                          "colour_hex", "color_code", "colour_code", "hex_code", "map_color", "map_colour"});
}

bool ColorColumns::contain(std::size_t column) const {
    return column == color || (red && green && blue && (column == red || column == green || column == blue));
}

std::optional<std::uint32_t> ColorColumns::read(const Table& table, const Table::Row& row) const {
    const std::string& text = cell(row, color).empty() ? cell(row, red) : cell(row, color);
    if (equals_ignoring_case(text, transparent_word)) return transparent_color;
    if (!cell(row, color).empty()) {
        if (const auto rgb = parse_color(text)) return rgb->packed();
        throw InputError(table.locate(row), fmt::format("'{}' is not a colour: write it as #RRGGBB", text));
    }
    if (!red || !green || !blue || (text.empty() && cell(row, green).empty() && cell(row, blue).empty()))
        return std::nullopt;
    std::uint32_t packed = 0;
    for (const Column column : {blue, green, red}) {
        const std::int64_t value = parse_whole_number(cell(row, column)).value_or(-1);
        if (value < 0 || value > 255) {
            throw InputError(table.locate(row), fmt::format("'{}' in the column {} is not a whole number from 0 to 255",
                                                            cell(row, column), table.columns()[*column]));
        }
        packed = packed << 8U | static_cast<std::uint32_t>(value);
    }
    return packed;
}

std::map<std::size_t, std::string> ColorColumns::spell(std::uint32_t packed) const {
    const bool is_transparent = packed == transparent_color;
    const Rgb rgb = Rgb::unpack(packed);
    std::map<std::size_t, std::string> cells;
    if (color) cells[*color] = spell_province_color(packed);
    if (red && green && blue) {
        cells[*red] = is_transparent ? std::string(transparent_word) : std::to_string(rgb.r);
        cells[*green] = is_transparent ? "" : std::to_string(rgb.g);
        cells[*blue] = is_transparent ? "" : std::to_string(rgb.b);
    }
    return cells;
}

ProvinceTable::ProvinceTable(std::string file, std::string_view text)
    : table(std::move(file), text, headings()),
      name(find_name_column(table)),
      owner(find_owner_column(table)),
      colors(table) {
    id = find_id_column(table, name);
    kind = find_kind_column(table, owner);
    if (!colors.exist()) colors.color = find_province_heading(table, {"color", "colour", "hex", "rgb"});
    if (!colors.exist())
        fail_for_lack_of_column(table, "color", "the header needs a column 'color', or the columns 'r', 'g' and 'b'");
    for (const Table::Row& row : table.rows()) {
        const auto color = colors.read(table, row);
        if (!color) throw InputError(table.locate(row), "this row has no colour");
        if (id && cell(row, id).empty()) throw InputError(table.locate(row), "this row has no id");
        const bool is_open_water = *color == transparent_color && cell(row, kind).empty();
        entries.push_back({.key = id ? cell(row, id) : std::to_string(entries.size() + 1),
                           .color = *color,
                           .kind = is_open_water ? Kind::sea : read_kind(table, row, kind)});
    }
    is_numbered = assign_ids(table, entries);
}

Table::Names ProvinceTable::headings() {
    return {"id",  "color",    "name",        "kind",           "owner",        "colour",         "r",
            "g",   "b",        "red",         "green",          "blue",         "type",           "hex",
            "rgb", "province", "province_id", "province_color", "territory_id", "territory_color"};
}

Column ProvinceTable::find_column(std::string_view heading) const {
    const std::string wanted = column_name(heading);
    if (wanted == "id") return id;
    if (wanted == "name") return name;
    if (wanted == "kind") return kind;
    return wanted == owner_attribute ? owner : table.find_column({wanted});
}

bool ProvinceTable::is_mode(std::size_t column) const {
    const auto is_usual = [&](Column field, const Table::Names& headings) {
        return column == field && column == table.find_column(headings);
    };
    return !colors.contain(column) && !is_usual(id, {"id", "province_id", "province"}) &&
           !is_usual(name, {"name", "province_name"}) && !is_usual(kind, {"kind", "type", "province_type"});
}

void ProvinceTable::warn_of_doubts(Diagnostics& diagnostics) const {
    warn_of_unnamed_columns(table, diagnostics);
    if (!id) {
        warn_of_near_heading(table, "id", diagnostics);
        warn_of_likely_column(
            table, "id", [&](std::size_t column) { return seems_to_hold_ids(table, column); }, diagnostics);
    }
    if (!name) {
        warn_of_near_heading(table, "name", diagnostics);
        warn_of_likely_column(
            table, "name", [&](std::size_t column) { return seems_to_hold_names(table, column); }, diagnostics);
    }
    if (!owner) warn_of_near_heading(table, owner_attribute, diagnostics);
    if (!table.find_column({controller_attribute})) warn_of_near_heading(table, controller_attribute, diagnostics);
    if (!kind) warn_of_unread_water(table, diagnostics);
    warn_of_lost_numbers(*this, diagnostics);
}

CountryColumns::CountryColumns(const Table& table)
    : name(find_heading(table, {"name", "country_name", "owner_name", "nation_name", "full_name"})),
      colors(table),
      overlord(find_heading(table,
                            {"overlord", "overlord_tag", "liege", "suzerain", "subject_of", "vassal_of", "puppet_of"})),
      subject_type(find_heading(table, {"subject_type"})),
      capital(find_heading(table, {"capital", "capital_id", "capital_province"})) {
    if (!colors.exist())
        colors.color = find_heading(table, {"country_color", "country_colour", "owner_color", "owner_colour"});
}

bool CountryColumns::contain(std::size_t column) const {
    return colors.contain(column) || column == name || column == overlord || column == subject_type ||
           column == capital;
}

CountryTable::CountryTable(std::string file, std::string_view text)
    : table(std::move(file), text,
            {"tag", "name", "color", "colour", "r", "g", "b", "id", "country", "overlord", "capital"}),
      tag(table.find_column({"tag", "id", "owner", "country"})),
      columns(table) {
    if (!tag) tag = find_owner_column(table);
    if (!tag) tag = find_heading(table, {"code", "key"});
    if (!tag) tag = columns.name;
    if (!tag) fail_for_lack_of_column(table, "tag", "the header needs a column 'tag'");
    if (!columns.name) columns.name = find_heading(table, {"country", "nation"});
}

std::optional<Kind> parse_kind(std::string_view text) {
    const std::string word = to_lower(text);
    if (word.empty()) return Kind::land;
    if (word == "ocean" || word == "water") return Kind::sea;
    if (word == "impassable") return Kind::wasteland;
    const auto* const kind = std::ranges::find(all_kinds, word, name_of);
    return kind != all_kinds.end() ? std::optional(*kind) : std::nullopt;
}

Kind read_kind(const Table& table, const Table::Row& row, Column column) {
    if (const auto kind = parse_kind(cell(row, column))) return *kind;
    throw InputError(
        table.locate(row),
        fmt::format("'{}' is no kind of province: write land, sea, ocean, lake or wasteland", cell(row, column)));
}

std::string attribute_for(const std::string& column) {
    return is_province_field(column) || column == province_mode ? column + "_column" : column;
}

}  // namespace mapbake
