#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/text.hpp"
#include "mapbake/edit/editor.hpp"
#include "mapbake/world/plain/plain_tables.hpp"

namespace mapbake {
namespace {

/// `column`, or else a new one called `heading`.
std::size_t ensure_column(const Table& table, Column column, std::string_view heading, FileChange& change) {
    if (!column) change.splices.push_back(table.add_columns(change.old_text, {std::string(heading)}).front());
    return column.value_or(table.columns().size());
}

void set_owners(const Wishes& wishes, FileChange& change) {
    const ProvinceTable provinces(change.from, change.old_text);
    const Table& table = provinces.table;
    const std::size_t column = ensure_column(table, provinces.owner, owner_attribute, change);
    for (const auto& [province, tag] : wishes.owners)
        change.splices.push_back(table.set_cell(change.old_text, table.rows().at(province), column, tag));
}

/// The cells that give a row `color`, in the columns that the row uses.
std::map<std::size_t, std::string> color_cells(const ColorColumns& columns, std::size_t hex_column, bool has_hex,
                                               Rgb color) {
    if (has_hex || !columns.red || !columns.green || !columns.blue) return {{hex_column, to_hex(color)}};
    return {{*columns.red, std::to_string(color.r)},
            {*columns.green, std::to_string(color.g)},
            {*columns.blue, std::to_string(color.b)}};
}

void set_colors(std::map<std::string, Rgb> colors, FileChange& change) {
    const CountryTable countries(change.from, change.old_text);
    const Table& table = countries.table;
    const std::size_t hex_column =
        countries.colors.exist() ? countries.colors.color.value_or(0) : ensure_column(table, {}, "color", change);
    for (const Table::Row& row : table.rows()) {
        const auto wish = colors.extract(cell(row, countries.tag));
        if (wish.empty()) continue;
        const bool has_hex = !cell(row, countries.colors.color).empty();
        const auto cells = color_cells(countries.colors, hex_column, has_hex, wish.mapped());
        for (Splice& splice : table.set_cells(change.old_text, row, cells)) change.splices.push_back(std::move(splice));
    }
    std::string added;
    for (const auto& [tag, color] : colors) {
        std::vector<std::string> cells(std::max(table.columns().size(), hex_column + 1));
        cells[countries.tag.value_or(0)] = tag;
        for (auto& [column, value] : color_cells(countries.colors, hex_column, false, color)) cells[column] = value;
        added += table.spell_row(cells) + line_end_of(change.old_text);
    }
    const std::size_t end = change.old_text.size();
    if (!added.empty()) change.splices.push_back({end, end, missing_line_end(change.old_text) + added});
}

/// A countries.csv that lists every owner, since it is from then on the list of them.
FileChange new_country_table(const Reading& reading, const Wishes& wishes, std::string to) {
    std::string text = "tag,name,color\n";
    const Table table(to, text, {"tag"});
    std::map<std::string, std::string> colors;
    for (const auto& country : reading.world.countries) colors[country.first];
    for (const auto& owner : wishes.owners) colors[owner.second];
    for (const auto& [tag, color] : wishes.colors) colors[tag] = to_hex(color);
    colors.erase("");
    for (const auto& [tag, color] : colors) text += table.spell_row({tag, "", color}) + '\n';
    return {.to = std::move(to), .splices = {{0, 0, text}}};
}

}  // namespace

std::vector<FileChange> edit_tables(const Reading& reading, const Wishes& wishes, Storage& storage) {
    const PlainSource source = reading.plain.value_or(PlainSource());
    std::vector<FileChange> changes;
    const auto open = [&](const Path& file, const std::string& usual_name) -> FileChange& {
        const std::string to = destination_of(reading, wishes, wishes.new_mod ? usual_name : file.string());
        return changes.emplace_back(FileChange{file.string(), to, storage.read(file)});
    };
    for (const auto& [role, image] : reading.world.images) {
        if (wishes.new_mod) open(image, role + (to_lower(image.extension().string()) == ".bmp" ? ".bmp" : ".png"));
    }
    if (source.provinces && (wishes.new_mod || !wishes.owners.empty())) {
        FileChange& change = open(*source.provinces, "provinces.csv");
        if (!wishes.owners.empty()) set_owners(wishes, change);
    } else if (!wishes.owners.empty()) {
        throw InputError({source.image.string()}, "owners need a table of provinces: make one with 'mapbake init'");
    }
    if (source.countries && (wishes.new_mod || !wishes.colors.empty())) {
        FileChange& change = open(*source.countries, "countries.csv");
        if (!wishes.colors.empty()) set_colors(wishes.colors, change);
    } else if (!wishes.colors.empty()) {
        if (reading.layers.empty() && !wishes.new_mod)
            throw InputError({}, "colours need a table of countries: name one, or name the folder of the map");
        changes.push_back(new_country_table(reading, wishes, destination_of(reading, wishes, "countries.csv")));
    }
    return changes;
}

}  // namespace mapbake
