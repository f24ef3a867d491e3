#include <array>

#include "mapbake/world/games/games.hpp"
#include "mapbake/world/reader/country_tags.hpp"
#include "mapbake/world/reader/hierarchy.hpp"
#include "mapbake/world/reader/map_folder.hpp"
#include "mapbake/world/reader/start_date.hpp"

namespace mapbake {
namespace {

constexpr std::array<std::string_view, 6> setup_keys{"culture", "religion",      "trade_goods",
                                                     "terrain", "province_rank", "civilization_value"};

void read_map(GameReader& reader) {
    MapFolder map(reader, "map_data");
    map.read_images("provinces.png", false);
    map.read_named_definitions(Encoding::utf8);
    reader.builder.world().is_black_wasteland = true;
    map.read_kinds({{"uninhabitable", Kind::wasteland},
                    {"impassable_terrain", Kind::wasteland},
                    {"wasteland", Kind::wasteland},
                    {"river_provinces", Kind::sea},
                    {"sea_zones", Kind::sea},
                    {"lakes", Kind::lake}});
    map.read_straits();
    read_level(reader, map.path_of("areas", "areas.txt"), {.attribute = "area", .list = "provinces"});
    read_level(reader, map.path_of("regions", "regions.txt"),
               {.attribute = "region", .list = "areas", .below = "area"});
    reader.for_each_item(map.path_of("climate", "climate.txt"), [&](Item list) {
        reader.for_each_province(list, [&](ProvinceIndex province, const Origin& origin) {
            reader.builder.set(province, "climate", list->key, origin);
        });
    });
}

void read_province(GameReader& reader, Item setup) {
    const auto province = reader.find_province(setup->key, setup.origin());
    if (!province) return;
    set_attributes(reader, *province, {.parts = {setup}}, setup_keys);
    std::int64_t pops = 0;
    setup.for_each([&](Item pop) { pops += static_cast<int>(parse_integer(pop->text_of("amount")).value_or(0)); });
    if (pops == 0) return;
    pops += parse_integer(reader.builder.get(*province, "population")).value_or(0);
    reader.builder.set(*province, "population", std::to_string(pops), setup.origin());
}

void read_owners(GameReader& reader, std::span<const Item> setup) {
    for (const Item& countries : blocks_called("countries", blocks_called("country", setup))) {
        countries.for_each([&](Item country) {
            const std::string tag = country_tag(country->key);
            country.for_each([&](Item list) {
                if (!to_lower(list->key).starts_with("own_") || list->descendants == 0) return;
                reader.expect_country(tag, country.origin());
                reader.for_each_province(list, [&](ProvinceIndex province, const Origin& origin) {
                    join_group(reader, province, owner_attribute, tag, origin);
                });
            });
        });
    }
}

void read(GameReader& reader) {
    reader.set_only_date(find_start_date(reader, {.defines = "common/defines"}).value_or(Date{450, 10, 1}));
    read_named_colors(reader, "common/named_colors");
    read_map(reader);
    read_country_tags(reader, "setup/countries/countries.txt", ".");
    reader.for_each_item("setup/provinces", [&](Item setup) { read_province(reader, setup); });
    const auto setup = reader.keep(reader.scripts_at("setup/main"));
    for (const Item& provinces : blocks_called("provinces", setup))
        provinces.for_each([&](Item province) { read_province(reader, province); });
    read_owners(reader, setup);
    read_category_colors(reader, "religion", "common/religions");
    read_category_colors(reader, "trade_goods", "common/trade_goods");
    read_category_colors(reader, "terrain", "common/terrain_types");
}

}  // namespace

Game imperator_rome() {
    return {
        .name = "imperator",
        .title = "Imperator: Rome",
        .landmarks = {"map_data/default.map", "map_data/provinces.png", "map_data/definition.csv", "map_data/areas.txt",
                      "map_data/regions.txt", "setup/main", "setup/provinces", "setup/countries"},
        .clues = {{"map_data/default.map", "impassable_terrain"}, {"map_data/default.map", "areas.txt"}},
        .checked_folders = {"setup"},
        .rules = {.grouping = "area", .limits = {.needs_gapless_ids = true}},
        .read = read};
}

}  // namespace mapbake
