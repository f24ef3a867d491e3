#include "mapbake/import/country_table.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "mapbake/coloring/region_colors.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/model/style.hpp"

namespace mapbake {

std::string spell_countries(const std::vector<DraftCountry>& countries, const RunImage& labels,
                            const std::vector<int>& owners) {
    std::string text = "tag,name,color\n";
    if (countries.empty()) return text;
    std::vector<Region> regions;
    regions.reserve(countries.size());
    for (const DraftCountry& country : countries) regions.push_back({country.tag, country.color, true});
    const auto add_neighbour = [&](int owner, int other) {
        auto& known = regions[owner].neighbours;
        if (known.empty() || known.back() != static_cast<std::uint32_t>(other)) known.push_back(other);
    };
    for_each_contact(labels, false, [&](std::uint32_t a, std::uint32_t b) {
        if (owners[a - 1] == owners[b - 1] || std::min(owners[a - 1], owners[b - 1]) < 0) return;
        add_neighbour(owners[a - 1], owners[b - 1]);
        add_neighbour(owners[b - 1], owners[a - 1]);
    });
    const Fills usual;
    color_apart(regions, std::array{usual.sea, usual.lake, usual.wasteland, usual.unowned});
    const Table table({}, text, {"tag"});
    for (std::size_t i = 0; i < countries.size(); ++i)
        text += table.spell_row({countries[i].tag, countries[i].name, to_hex(regions[i].color.value_or(Rgb{}))}) + '\n';
    return text;
}

std::string with_owners_of(const ProvinceTable& provinces, const std::string& file, std::string text,
                           const std::string& offered) {
    std::set<std::string> lacking;
    for (const Table::Row& row : provinces.table.rows()) lacking.insert(to_lower(cell(row, provinces.owner)));
    const CountryTable known(file, text);
    for (const Table::Row& row : known.table.rows()) lacking.erase(to_lower(cell(row, known.tag)));
    const CountryTable others({}, offered);
    const std::string line_end = line_end_of(text);
    for (const Table::Row& row : others.table.rows()) {
        if (!lacking.contains(to_lower(cell(row, others.tag)))) continue;
        std::vector<std::string> cells(known.table.columns().size());
        cells[known.tag.value_or(0)] = cell(row, others.tag);
        if (known.columns.name) cells[*known.columns.name] = cell(row, others.columns.name);
        if (const auto color = others.columns.colors.read(others.table, row); color && known.columns.colors.exist()) {
            for (auto& [column, value] : known.columns.colors.spell(*color)) cells[column] = std::move(value);
        }
        text += missing_line_end(text) + known.table.spell_row(cells) + line_end;
    }
    return text;
}

}  // namespace mapbake
