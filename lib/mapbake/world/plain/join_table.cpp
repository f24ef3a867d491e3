#include "mapbake/world/plain/join_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "mapbake/core/text.hpp"
#include "mapbake/world/plain/table_facts.hpp"

namespace mapbake {
namespace {

/// What one cell of the key column may stand for.
struct JoinTarget {
    /// The attribute's value, as the world spells it.
    std::string value;
    std::vector<ProvinceIndex> provinces;
};

struct JoinKey {
    std::size_t column = 0;
    /// Empty if rows name provinces.
    std::string mode;
    /// By `folded_key`.
    std::unordered_map<std::string, JoinTarget> targets;

    [[nodiscard]] const JoinTarget* target_of(const Table::Row& row) const {
        const auto found = row.cells[column].empty() ? targets.end() : targets.find(folded_key(row.cells[column]));
        return found != targets.end() ? &found->second : nullptr;
    }
    [[nodiscard]] bool matches(const Table& table) const {
        return std::ranges::any_of(table.rows(), [&](const Table::Row& row) { return target_of(row) != nullptr; });
    }
};

/// By the first of keys, ids and names that any row has.
JoinKey key_of_provinces(const World& world, const Table& table, std::size_t column) {
    JoinKey key{column};
    for (int way = 0; way < 3 && !key.matches(table); ++way) {
        key.targets.clear();
        for (ProvinceIndex index = 0; index < world.provinces.size(); ++index) {
            const Province& province = world.provinces[index];
            const std::string text = way == 0 ? province.key : way == 1 ? std::to_string(province.id) : province.name;
            key.targets[folded_key(text)].provinces.push_back(index);
        }
    }
    return key;
}

/// By the attribute's values, or else by their names. A country with no land counts too.
JoinKey key_of_mode(const World& world, const Table& table, std::size_t column, const Attribute& attribute) {
    JoinKey key{column, attribute.name};
    const Categories& categories = world.categories_of(attribute);
    for (const auto& category : categories)
        key.targets.try_emplace(folded_key(category.first), JoinTarget{category.first});
    for (ProvinceIndex index = 0; index < world.provinces.size(); ++index) {
        const std::string& value = attribute.values[index];
        key.targets.try_emplace(folded_key(value), JoinTarget{value}).first->second.provinces.push_back(index);
    }
    if (std::ranges::all_of(table.rows(), [&](const Table::Row& row) { return key.target_of(row) != nullptr; }))
        return key;
    for (const auto& [value, category] : categories)
        key.targets.try_emplace(folded_key(category.name), JoinTarget(key.targets[folded_key(value)]));
    return key;
}

JoinKey find_join_key(const World& world, const Table& table) {
    const std::size_t first = std::ranges::find_if_not(table.columns(), &std::string::empty) - table.columns().begin();
    const std::string& heading = table.columns()[first];
    const Attribute* attribute = heading == "tag" ? nullptr : world.find_attribute(heading);
    if (attribute == nullptr && is_owner_heading(heading)) attribute = &world.attributes.front();
    if (const Column usual = table.find_column({"key", "id", "province_id", "province", "location"}))
        return key_of_provinces(world, table, *usual);
    if (attribute != nullptr) return key_of_mode(world, table, first, *attribute);
    if (const Column column = find_province_column(table)) return key_of_provinces(world, table, *column);
    if (const Column tag = find_heading(table, {"tag"}))
        return key_of_mode(world, table, *tag, world.attributes.front());
    if (const Column name = find_heading(table, {"name", "province_name"})) {
        if (JoinKey key = key_of_provinces(world, table, *name); key.matches(table)) return key;
    }
    fail_for_lack_of_column(table, "id", "the header needs a column 'id', or must start with one of the map's modes");
}

/// What a row says of the value that it is for.
void describe_value(const JoinKey& key, const std::string& value, const Table& table, const CountryColumns& columns,
                    const Table::Row& row, const Origin& origin, TableFacts& facts) {
    if (is_country_attribute(key.mode)) return facts.describe_country(value, columns, table, row, origin);
    facts.set_name(key.mode, value, cell(row, table.find_column({"name"})), origin);
    facts.set_color(key.mode, value, cell(row, table.find_column({"color", "colour"})), origin);
}

}  // namespace

void join_table(World& world, const TableFile& file, Diagnostics& diagnostics, Ledger* ledger) {
    Table::Names headings{"id", "key", "name", "province_id", "province", "location", "tag", "country", "territory_id"};
    for (const Attribute& attribute : world.attributes) headings.emplace_back(attribute.name);
    const Table table(file.name, file.text, headings);
    const JoinKey key = find_join_key(world, table);
    const std::string& heading = table.columns()[key.column];
    if (!table.rows().empty() && !key.matches(table)) {
        throw InputError(table.locate(table.rows().front()),
                         fmt::format("no province has the {} '{}', nor that of any other row", heading,
                                     table.rows().front().cells[key.column]));
    }
    warn_of_unnamed_columns(table, diagnostics);
    if (!find_owner_column(table)) warn_of_near_heading(table, owner_attribute, diagnostics);

    WorldBuilder builder(diagnostics, ledger);
    // Its facts are as late as any that count.
    const std::optional<Date> since = ledger != nullptr ? ledger->cutoff : std::nullopt;
    if (since) builder.set_cutoff(*since);
    builder.world() = std::move(world);
    TableFacts facts(builder, diagnostics, false, false);
    const auto mode_of = [&](std::size_t column) {
        return column == key.column ? "" : attribute_for(table.columns()[column]);
    };
    const Column owner = find_heading(table, {owner_attribute});
    const ModeColumns modes = facts.open_modes(table, mode_of, owner != key.column ? owner : std::nullopt);
    const CountryColumns country(table);
    std::unordered_map<const JoinTarget*, int> lines;
    for (const Table::Row& row : table.rows()) {
        const Location where = table.locate(row);
        const JoinTarget* target = key.target_of(row);
        if (target == nullptr) {
            diagnostics.warn("unknown-province", where,
                             fmt::format("no province has the {} '{}'", heading, row.cells[key.column]));
            continue;
        }
        if (const auto [first, is_new] = lines.emplace(target, row.line); !is_new)
            throw InputError(where,
                             fmt::format("'{}' is already used in line {}", row.cells[key.column], first->second));
        if (key.mode.empty() && target->provinces.size() > 1 && !parse_whole_number(row.cells[key.column])) {
            diagnostics.warn("several-values", where,
                             fmt::format("{} provinces are called '{}', and all get this row", target->provinces.size(),
                                         row.cells[key.column]));
        }
        const Origin origin(where, since);
        if (!key.mode.empty()) describe_value(key, target->value, table, country, row, origin, facts);
        facts.set_modes(modes, row, target->provinces, origin);
    }
    world = facts.finish();
}

}  // namespace mapbake
