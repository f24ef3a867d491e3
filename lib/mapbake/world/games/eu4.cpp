#include <fmt/core.h>

#include <array>

#include "mapbake/world/games/games.hpp"
#include "mapbake/world/reader/country_tags.hpp"
#include "mapbake/world/reader/hierarchy.hpp"
#include "mapbake/world/reader/map_folder.hpp"
#include "mapbake/world/reader/start_date.hpp"

namespace mapbake {
namespace {

constexpr std::array<std::string_view, 9> history_keys{
    "owner", "controller", "religion", "culture", "trade_goods", "hre", "base_tax", "base_production", "base_manpower"};

void read_provinces(GameReader& reader, MapFolder& map) {
    map.read_images("provinces.bmp", true);
    map.read_named_definitions(Encoding::windows_1252);
    const Item most = map.settings().find("max_provinces");
    const std::uint32_t highest = reader.builder.world().highest_id();
    if (most && reader.options.is_thorough && parse_integer(most->value).value_or(0) <= highest) {
        reader.diagnostics.warn("max-provinces", most.locate(),
                                fmt::format("max_provinces must be above the highest id, {}", highest));
    }
    const std::string climate = map.path_of("climate", "climate.txt");
    reader.groups_depend_on(climate);
    reader.for_each_item(climate, [&](Item list) {
        const bool is_climate = list->is("tropical") || list->is("arid") || list->is("arctic");
        if (!is_climate && !list->is("impassable")) return;
        reader.for_each_province(list, [&](ProvinceIndex province, const Origin& origin) {
            if (is_climate) return reader.builder.set(province, "climate", list->key, origin);
            reader.builder.set_kind(province, Kind::wasteland, origin);
        });
    });
    map.read_kinds({{"sea_starts", Kind::sea}, {"lakes", Kind::lake}});
    if (!reader.builder.has_ledger()) return;
    reader.for_each_province(map.settings().find("only_used_for_random"),
                             [&](ProvinceIndex province, const Origin& origin) {
                                 reader.builder.note(province, fields::spare, "", origin);
                             });
}

void read_groups(GameReader& reader, const MapFolder& map) {
    read_level(reader, map.path_of("area", "area.txt"), {.attribute = "area"});
    read_level(reader, map.path_of("region", "region.txt"), {.attribute = "region", .list = "areas", .below = "area"});
    read_level(reader, map.path_of("superregion", "superregion.txt"), {.attribute = "superregion", .below = "region"});
    read_level(reader, map.path_of("continent", "continent.txt"),
               {.attribute = "continent", .except = "island_check_provinces"});
    read_level(reader, read_entries(reader, "common/tradenodes"), {.attribute = "trade_node", .list = "members"});
    const auto terrain = reader.keep(reader.scripts_at(map.path_of("terrain_definition", "terrain.txt")));
    read_level(reader, gather_entries(reader, blocks_called("categories", terrain), Repeat::adds),
               {.attribute = "terrain", .list = "terrain_override"});
}

void read_province_history(GameReader& reader) {
    auto files = reader.files.list("history/provinces");
    std::erase_if(files, [&](const GameFile& file) {
        const bool has_id = !leading_digits(trim(file.name())).empty();
        if (!has_id)
            reader.diagnostics.warn("unknown-province", {file.path},
                                    "this file is ignored: its name does not start with a province's id");
        return !has_id;
    });
    std::vector<const GameFile*> first_files;
    reader.for_each_script(files, [&](Item root, std::size_t index) {
        const auto province = reader.find_province(leading_digits(trim(files[index].name())), root.origin());
        if (!province) return;
        // A partial reading makes provinces up as it meets them.
        first_files.resize(reader.builder.world().provinces.size());
        if (const GameFile*& first = first_files[*province]; first == nullptr) {
            first = &files[index];
        } else {
            reader.diagnostics.warn("duplicate-history", root.locate(),
                                    fmt::format("{} is for the same province; both apply, this one last", first->path));
        }
        reader.builder.note(*province, fields::home, "", root.origin());
        for (const auto& [date, item] : reader.history_of(root, owner_attribute)) {
            const std::string_view key = item->key_among(history_keys);
            if (key.empty() || item->is_block) continue;
            const Origin origin = root.at(item).origin(date);
            if (is_country_attribute(key)) {
                const std::string tag = country_tag(item->value);
                // Rebels need no entry of their own.
                if (tag != "REB") reader.expect_country(tag, origin);
                reader.builder.set(*province, key, tag, origin);
            } else {
                reader.builder.set(*province, key, item->value, origin);
            }
        }
    });
}

void read(GameReader& reader) {
    reader.color_rules.fractions_need_point = true;
    reader.set_date(find_start_date(reader, {"common/defines", "common/bookmarks"}).value_or(Date{1444, 11, 11}));
    for (const std::string_view key : history_keys) reader.builder.attribute(key);
    MapFolder map(reader, "map");
    read_provinces(reader, map);
    map.read_straits();
    read_groups(reader, map);
    read_country_tags(reader, "common/country_tags", "common");
    const auto religion_groups = blocks_called("", reader.keep(reader.scripts_at("common/religions")));
    set_category_colors(reader, "religion", gather_entries(reader, religion_groups, Repeat::replaces));
    read_category_colors(reader, "trade_goods", "common/tradegoods");
    read_province_history(reader);
}

}  // namespace

Game europa_universalis_4() {
    return {
        .name = "eu4",
        .title = "Europa Universalis IV",
        .landmarks = {"map/default.map", "map/definition.csv", "map/provinces.bmp", "map/adjacencies.csv",
                      "common/country_tags", "common/countries", "history/countries", "history/provinces",
                      "map/area.txt", "map/region.txt", "map/climate.txt", "common/tradegoods", "common/tradenodes"},
        .clues = {{"map/default.map", "sea_starts"}, {"history/provinces", "owner"}},
        .encoding = Encoding::windows_1252,
        .localisation_folders = {"localisation"},
        .checked_folders = {"history", "common/countries"},
        .rules = {.rejected = {"max-provinces", "wrong-size"},
                  .grouping = "area",
                  .owners = OwnerSyntax{"history/provinces", "---", true}},
        .read = read};
}

}  // namespace mapbake
