#include "mapbake/world/plain/join_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "mapbake/core/text.hpp"
#include "mapbake/world/plain/plain_tables.hpp"

namespace mapbake {
namespace {

using Index = std::unordered_map<std::string, std::vector<ProvinceIndex>>;

/// One spelling for a key, whatever a spreadsheet made of it.
std::string folded(std::string_view key) {
    if (const auto number = parse_whole_number(key)) return std::to_string(*number);
    return key.size() == 7 && key[0] == '#' ? 'x' + to_lower(key.substr(1)) : to_lower(key);
}

template <class Key>
Index index_by(const World& world, const Key& key_of) {
    Index index;
    for (ProvinceIndex province = 0; province < world.provinces.size(); ++province)
        index[folded(key_of(province))].push_back(province);
    return index;
}

/// The column that says which provinces a row is for, and the provinces of each of its values.
std::pair<std::size_t, Index> match_rows(const World& world, const Table& table) {
    const auto matches = [&](std::size_t column, const Index& index) {
        return std::ranges::any_of(table.rows(), [&](const Table::Row& row) {
            return !row.cells[column].empty() && index.contains(folded(row.cells[column]));
        });
    };
    Index index;
    Column column = table.find_column({"key", "id", "province_id", "province", "location"});
    if (column) {
        index = index_by(world, [&](ProvinceIndex i) { return world.provinces[i].key; });
        if (!matches(*column, index))
            index = index_by(world, [&](ProvinceIndex i) { return std::to_string(world.provinces[i].id); });
    } else {
        column = std::ranges::find_if_not(table.columns(), &std::string::empty) - table.columns().begin();
        const std::string& name = table.columns()[*column];
        const Attribute* attribute = world.find_attribute(name == "tag" ? owner_attribute : name);
        if (attribute == nullptr) {
            throw InputError(table.header_location(),
                             "the header needs a column 'id', or must start with one of the map's modes");
        }
        index = index_by(world, [&](ProvinceIndex i) { return attribute->values[i]; });
    }
    if (!table.rows().empty() && !matches(*column, index)) {
        throw InputError(table.locate(table.rows().front()),
                         fmt::format("no province has the {} '{}', nor that of any other row", table.columns()[*column],
                                     table.rows().front().cells[*column]));
    }
    return {*column, std::move(index)};
}

Attribute& attribute_called(World& world, const std::string& name) {
    const auto found = std::ranges::find(world.attributes, name, &Attribute::name);
    if (found != world.attributes.end()) return *found;
    return world.attributes.emplace_back(Attribute{name, std::vector<std::string>(world.provinces.size())});
}

}  // namespace

void join_table(World& world, const std::string& file, Storage& storage, Diagnostics& diagnostics, Ledger* ledger) {
    Table::Names headings{"id", "key", "name", "province_id", "province", "location", "tag"};
    for (const Attribute& attribute : world.attributes) headings.emplace_back(attribute.name);
    const Table table(file, storage.read(file), headings);
    const auto [key_column, index] = match_rows(world, table);

    std::vector<std::pair<const Table::Row*, ProvinceIndex>> pairs;
    std::unordered_map<std::string, int> lines;
    for (const Table::Row& row : table.rows()) {
        const std::string& key = row.cells[key_column];
        const auto provinces = key.empty() ? index.end() : index.find(folded(key));
        if (provinces == index.end()) {
            diagnostics.warn("unknown-province", table.locate(row),
                             fmt::format("no province has the {} '{}'", table.columns()[key_column], key));
            continue;
        }
        if (const auto [first, is_new] = lines.emplace(provinces->first, row.line); !is_new)
            throw InputError(table.locate(row), fmt::format("'{}' is already used in line {}", key, first->second));
        for (const ProvinceIndex province : provinces->second) pairs.emplace_back(&row, province);
    }
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
        if (column == key_column || table.columns()[column].empty()) continue;
        Attribute& attribute = attribute_called(world, attribute_for(table.columns()[column]));
        for (const auto& [row, province] : pairs) {
            const std::string& value = row->cells[column];
            if (value.empty()) continue;
            attribute.values[province] = value;
            if (is_country_attribute(attribute.name)) world.countries.try_emplace(value, Category{value});
            if (ledger != nullptr)
                ledger->add_to_province(province, {attribute.name, value, ledger->cutoff, file, row->line});
        }
    }
}

}  // namespace mapbake
