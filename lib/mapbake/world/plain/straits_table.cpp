#include "mapbake/world/plain/straits_table.hpp"

#include "mapbake/core/text.hpp"
#include "mapbake/world/plain/table_facts.hpp"

namespace mapbake {

std::vector<Strait> read_straits(const TableFile& file, const World& world, Diagnostics& diagnostics) {
    const Table table(file.name, file.text, {"from", "to", "type", "through", "from_id", "to_id", "source", "target"});
    const Column from = find_heading(table, {"from", "from_id", "from_province", "source"});
    const Column to = find_heading(table, {"to", "to_id", "to_province", "target"});
    const Column type = find_heading(table, {"type", "kind"});
    const Column through = find_heading(table, {"through", "through_id", "via"});
    if (!from || !to)
        fail_for_lack_of_column(table, from ? "to" : "from", "the header needs the columns 'from' and 'to'");
    warn_of_unused_columns(table, {from, to, type, through}, diagnostics);

    const ProvinceFinder finder(world);
    std::vector<Strait> straits;
    for (const Table::Row& row : table.rows()) {
        if (cell(row, from).empty() || cell(row, to).empty())
            throw InputError(table.locate(row), "this row needs a province in 'from' and one in 'to'");
        const auto id_in = [&](Column column) -> std::uint32_t {
            const std::string& key = cell(row, column);
            if (const auto province = finder.find(key)) return world.provinces[*province].id;
            // The games' own tables have -1 for none.
            if (key != "-1" && !(column == through && (key.empty() || key == "0" || is_dash(key))))
                diagnostics.warn("unknown-province", table.locate(row), finder.complaint(key));
            return 0;
        };
        const Strait strait{id_in(from), id_in(to), id_in(through),
                            cell(row, type).empty() ? "sea" : to_lower(cell(row, type))};
        if (strait.from == 0 || strait.to == 0) continue;
        if (strait.from == strait.to) throw InputError(table.locate(row), "this row leads from a province to itself");
        straits.push_back(strait);
    }
    return straits;
}

}  // namespace mapbake
