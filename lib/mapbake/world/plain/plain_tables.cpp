#include "mapbake/world/plain/plain_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "mapbake/core/color.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/model/world.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

Kind read_kind(const Table& table, const Table::Row& row, Column column) {
    const std::string word = to_lower(cell(row, column));
    if (word.empty()) return Kind::land;
    if (word == "ocean" || word == "water") return Kind::sea;
    if (word == "impassable") return Kind::wasteland;
    const auto* const kind = std::ranges::find(all_kinds, word, name_of);
    if (kind != all_kinds.end()) return *kind;
    throw InputError(
        table.locate(row),
        fmt::format("'{}' is no kind of province: write land, sea, ocean, lake or wasteland", cell(row, column)));
}

/// Gives each entry its id, and says whether those are the table's own numbers.
bool assign_ids(const Table& table, std::vector<ProvinceTable::Entry>& entries) {
    std::vector<std::int64_t> numbers;
    numbers.reserve(entries.size());
    for (const auto& entry : entries) numbers.push_back(parse_whole_number(entry.key).value_or(-1));
    const bool is_numbered =
        std::ranges::all_of(numbers, [](std::int64_t n) { return n >= 0 && n < limits::province_id; });
    const std::int64_t shift = std::ranges::find(numbers, 0) != numbers.end() ? 1 : 0;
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

}  // namespace

const std::string& cell(const Table::Row& row, Column column) {
    static const std::string blank;
    return column ? row.cells[*column] : blank;
}

ColorColumns::ColorColumns(const Table& table)
    : color(table.find_column({"color", "colour", "hex", "rgb"})),
      red(table.find_column({"r", "red"})),
      green(table.find_column({"g", "green"})),
      blue(table.find_column({"b", "blue"})) {}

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
    : table(std::move(file), text,
            {"id", "color", "name", "kind", "owner", "colour", "r", "g", "b", "red", "green", "blue", "type", "hex",
             "rgb"}),
      id(table.find_column({"id", "province_id", "province"})),
      name(table.find_column({"name", "province_name"})),
      kind(table.find_column({"kind", "type", "province_type"})),
      owner(table.find_column({"owner"})),
      colors(table) {
    if (!colors.exist())
        throw InputError(table.header_location(), "the header needs a column 'color', or the columns 'r', 'g' and 'b'");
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

Column ProvinceTable::find_column(std::string_view heading) const {
    const std::string wanted = column_name(heading);
    if (wanted == "id") return id;
    if (wanted == "name") return name;
    if (wanted == "kind") return kind;
    return wanted == owner_attribute ? owner : table.find_column({wanted});
}

CountryTable::CountryTable(std::string file, std::string_view text)
    : table(std::move(file), text, {"tag", "name", "color", "colour", "r", "g", "b", "id"}),
      tag(table.find_column({"tag", "id", "owner", "country"})),
      name(table.find_column({"name"})),
      colors(table) {
    if (!tag) throw InputError(table.header_location(), "the header needs a column 'tag'");
}

std::string attribute_for(const std::string& column) {
    return is_province_field(column) || column == province_mode ? column + "_column" : column;
}

}  // namespace mapbake
