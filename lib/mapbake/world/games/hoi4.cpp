#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "mapbake/world/games/games.hpp"
#include "mapbake/world/reader/country_tags.hpp"
#include "mapbake/world/reader/hierarchy.hpp"
#include "mapbake/world/reader/map_folder.hpp"
#include "mapbake/world/reader/start_date.hpp"

namespace mapbake {
namespace {

/// The game starts at noon, and runs only the history that lies strictly before that.
void set_date(GameReader& reader) {
    constexpr int noon = 12;
    auto start = find_start_date(reader, {.bookmarks = "common/bookmarks"});
    if (!start) start = find_start_date(reader, {.defines = "common/defines"});
    Date date = reader.options.date.value_or(start.value_or(Date{1936, 1, 1}));
    const int hour = date.hour == 0 ? noon : date.hour;
    date.hour = hour == noon ? 0 : hour;
    reader.builder.world().date = date;
    reader.builder.set_cutoff({date.year, date.month, date.day, hour - 1});
}

void read_provinces(GameReader& reader, MapFolder& map) {
    std::vector<std::string> continents{""};
    reader.for_each_item(map.path_of("continent", "continent.txt"), [&](Item list) {
        for (const script::Node& name : *list.node) continents.emplace_back(name.value);
    });
    map.read_definitions([&](ProvinceIndex province, std::span<const std::string_view> cells, const Origin& origin) {
        const std::string kind = to_lower(cells.empty() ? "" : cells[0]);
        if (kind == "sea" || kind == "lake") {
            reader.builder.set_kind(province, kind == "sea" ? Kind::sea : Kind::lake, origin);
        } else if (kind != "land") {
            reader.diagnostics.warn("bad-definition", origin.locate(),
                                    "the fifth cell must be land, sea or lake; it is taken as land");
        }
        if (cells.size() > 2) reader.builder.set(province, "terrain", cells[2], origin);
        const std::int64_t number = cells.size() > 3 ? parse_integer(cells[3]).value_or(0) : 0;
        if (number <= 0) return;
        const std::string continent = number < std::ssize(continents) ? continents[number] : std::to_string(number);
        reader.builder.attribute("continent").categories[continent];
        reader.builder.set(province, "continent", continent, origin);
    });
    const auto table =
        reader.options.is_thorough ? reader.files.find(map.path_of("definitions", "definition.csv")) : std::nullopt;
    if (table && reader.files.read(table->path).find("\r\n") == std::string::npos)
        reader.diagnostics.warn("line-ends", {table->path}, "the game needs CRLF line ends in this file");
}

/// The states or strategic regions in `folder`, by id. File names mean nothing to the game.
std::map<std::int64_t, Item> read_numbered(GameReader& reader, std::string_view folder, std::string_view what) {
    std::map<std::int64_t, Item> groups;
    for (const Item& group : blocks_called(what, reader.keep(reader.files.list(folder)))) {
        const auto id = parse_integer(group->text_of("id"));
        if (!id) {
            reader.diagnostics.warn("bad-state", group.locate(),
                                    fmt::format("this {} has no id, and is ignored", what));
            continue;
        }
        if (const auto first = groups.find(*id); first != groups.end()) {
            reader.diagnostics.warn(
                "duplicate-state", group.locate(),
                fmt::format("the {} {} is in {} too; this one counts", what, *id, first->second.document->file()));
        }
        groups[*id] = group;
    }
    return groups;
}

std::vector<ProvinceIndex> join_members(GameReader& reader, std::string_view attribute, std::int64_t id, Item group) {
    const std::string key = std::to_string(id);
    reader.builder.attribute(attribute).categories[key].name = group->text_of("name");
    reader.names.choose(attribute, key, group->text_of("name"));
    std::vector<ProvinceIndex> members;
    const auto join = [&](ProvinceIndex province, const Origin& origin) {
        join_group(reader, province, attribute, key, origin);
        members.push_back(province);
    };
    group.for_each([&](Item list) { reader.for_each_province(list, join); }, "provinces");
    return members;
}

void read_state(GameReader& reader, Item state, const std::vector<ProvinceIndex>& members) {
    WorldBuilder& builder = reader.builder;
    const auto set = [&](std::string_view attribute, std::string_view value, const Origin& origin) {
        for (const ProvinceIndex province : members) builder.set(province, attribute, value, origin);
    };
    for (const std::string_view key : {"state_category", "manpower"}) {
        if (const Item item = state.find(key)) set(key, item->value, item.origin());
    }
    if (const Item resources = state.find("resources")) {
        double total = 0;
        resources.for_each([&](Item amount) { total += parse_number(amount->value).value_or(0); });
        set("resources", fmt::format("{}", total), resources.origin());
    }
    const Item history = state.find("history");
    const Item impassable = state.find("impassable");
    for (const ProvinceIndex province : members) {
        builder.note(province, fields::home, history ? "" : "history", (history ? history : state).origin());
        if (impassable && impassable->value == "yes" && builder.world().provinces[province].kind == Kind::land)
            builder.set_kind(province, Kind::wasteland, impassable.origin());
    }
    state.for_each(
        [&](Item block) {
            const auto entries = reader.history_of(block, owner_attribute);
            // A new owner also takes control, unless the same date names a controller.
            for (const std::string_view key : {owner_attribute, controller_attribute}) {
                for (const auto& [date, item] : entries) {
                    if (!item->is(key) || item->is_block) continue;
                    const std::string tag = country_tag(item->value);
                    const Origin origin = block.at(item).origin(date);
                    reader.expect_country(tag, origin);
                    if (key == owner_attribute) set(owner_attribute, tag, origin);
                    set(controller_attribute, tag, origin);
                }
            }
        },
        "history");
}

void read_countries(GameReader& reader) {
    read_country_tags(reader, "common/country_tags", "common");
    const Categories& countries = reader.builder.world().countries;
    for (const Entry& entry : read_entries(reader, "common/countries/colors.txt")) {
        const std::string tag = to_upper(entry.key);
        if (countries.contains(tag)) read_country_color(reader, tag, entry);
    }
    // A country is named after its ruling party's ideology.
    const auto histories = reader.files.list("history/countries");
    reader.for_each_script(histories, [&](Item root, std::size_t index) {
        const std::string tag = to_upper(histories[index].name().substr(0, 3));
        for (const auto& [date, item] : reader.history_of(root)) {
            if (item->is("set_politics") && item->find("ruling_party") != nullptr && reader.builder.counts(date))
                reader.names.choose(owner_attribute, tag, fmt::format("{}_{}", tag, item->text_of("ruling_party")));
        }
    });
}

void read(GameReader& reader) {
    set_date(reader);
    reader.builder.attribute(controller_attribute);
    MapFolder map(reader, "map", MapFolder::Settings::optional);
    map.read_images("provinces.bmp", true);
    read_provinces(reader, map);
    map.read_straits();
    read_countries(reader);
    reader.groups_depend_on("history/states");
    reader.builder.attribute("state");
    for (const auto& [id, state] : read_numbered(reader, "history/states", "state"))
        read_state(reader, state, join_members(reader, "state", id, state));
    for (const auto& [id, region] : read_numbered(reader, "map/strategicregions", "strategic_region"))
        join_members(reader, "strategic_region", id, region);
    const auto read_colors = [&](std::string_view attribute, std::string_view folder, std::string_view list) {
        const auto lists = blocks_called(list, reader.keep(reader.scripts_at(folder)));
        set_category_colors(reader, attribute, gather_entries(reader, lists, Repeat::replaces));
    };
    read_colors("terrain", "common/terrain", "categories");
    read_colors("state_category", "common/state_category", "state_categories");
}

}  // namespace

Game hearts_of_iron_4() {
    return {
        .name = "hoi4",
        .title = "Hearts of Iron IV",
        .landmarks = {"map/default.map", "map/definition.csv", "map/provinces.bmp", "map/adjacencies.csv",
                      "common/country_tags", "common/countries", "history/countries", "history/states",
                      "map/strategicregions", "map/buildings.txt", "common/countries/colors.txt",
                      "common/national_focus", "history/units"},
        .clues = {{"map/definition.csv", ";land;"}, {"history/countries", "set_politics"}},
        .province_name_prefix = "VICTORY_POINTS_",
        .localisation_folders = {"localisation"},
        .checked_folders = {"history", "common/countries"},
        .rules = {.rejected = {"four-way-corner", "unpainted-province", "large-province", "ungrouped-land",
                               "several-groups", "duplicate-state", "bad-state", "bad-definition", "unknown-province"},
                  .grouping = "state",
                  .limits = {.side_multiple = 256,
                             .most_pixels = 13'238'272,
                             .span_divisor = 8,
                             .most_borders = 65'536,
                             .needs_gapless_ids = true},
                  .owners = OwnerSyntax{}},
        .read = read};
}

}  // namespace mapbake
