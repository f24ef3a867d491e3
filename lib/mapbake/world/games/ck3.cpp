#include <array>

#include "mapbake/world/games/ck3_titles.hpp"
#include "mapbake/world/games/games.hpp"
#include "mapbake/world/reader/hierarchy.hpp"
#include "mapbake/world/reader/map_folder.hpp"
#include "mapbake/world/reader/start_date.hpp"

namespace mapbake {
namespace {

void read_provinces(GameReader& reader) {
    constexpr std::array<std::string_view, 5> keys{"culture", "religion", "faith", "holding", "terrain"};
    reader.for_each_item("common/province_terrain", [&](Item item) {
        if (const auto province = reader.known_province(item->key))
            reader.builder.set(*province, "terrain", item->value, item.origin());
    });
    reader.for_each_item("history/provinces", [&](Item history) {
        const auto province = reader.find_province(history->key, history.origin());
        if (!province) return;
        for (const auto& [date, item] : reader.history_of(history)) {
            if (const std::string_view key = item->key_among(keys); !key.empty())
                reader.builder.set(*province, key == "faith" ? "religion" : key, item->value,
                                   history.at(item).origin(date));
        }
    });
    read_category_colors(reader, "culture", "common/culture/cultures");
    read_category_colors(reader, "terrain", "common/terrain_types");
    for (const std::string_view folder : {"common/religion/religions", "common/religion/religion_types"}) {
        const auto faiths = blocks_called("faiths", blocks_called("", reader.keep(reader.scripts_at(folder))));
        set_category_colors(reader, "religion", gather_entries(reader, faiths, Repeat::replaces));
    }
}

/// A county has the culture and religion of its capital.
void spread_from_capitals(WorldBuilder& builder, std::span<const Barony> baronies) {
    for (const auto& [province, capital, county] : baronies) {
        for (const std::string_view attribute : {"culture", "religion"}) {
            const std::string value(builder.get(capital, attribute));
            if (!value.empty() && value != builder.get(province, attribute))
                builder.set(province, attribute, value, county.origin(builder.world().date));
        }
    }
}

void read(GameReader& reader) {
    reader.set_date(find_start_date(reader, {.bookmarks = "common/bookmarks"}).value_or(Date{1066, 9, 15}));
    read_named_colors(reader, "common/named_colors");
    MapFolder map(reader, "map_data");
    map.read_images("provinces.png", false);
    map.read_named_definitions(Encoding::windows_1252);
    reader.builder.world().is_black_wasteland = true;
    map.read_kinds({{"impassable_mountains", Kind::wasteland},
                    {"river_provinces", Kind::sea},
                    {"impassable_seas", Kind::sea},
                    {"sea_zones", Kind::sea},
                    {"lakes", Kind::lake}});
    map.read_straits();
    const std::vector<Barony> baronies = read_titles(reader);
    // Regions overlap freely. Those that divide up the world and list their duchies make one level.
    auto regions = read_entries(reader, "map_data/geographical_regions");
    std::erase_if(regions, [](const Entry& region) { return !region.key.starts_with("world_"); });
    read_level(reader, regions, {.attribute = "region", .list = "duchies", .below = "duchy"});
    read_provinces(reader);
    spread_from_capitals(reader.builder, baronies);
}

}  // namespace

Game crusader_kings_3() {
    return {.name = "ck3",
            .title = "Crusader Kings III",
            .landmarks = {"map_data/default.map", "map_data/provinces.png", "map_data/definition.csv",
                          "map_data/geographical_regions", "common/landed_titles", "history/titles",
                          "history/characters", "history/provinces"},
            .clues = {{"map_data/default.map", "impassable_mountains"}, {"history/provinces", "holding"}},
            .checked_folders = {"history"},
            .rules = {.rejected = {"several-groups"},
                      .grouping = title_tiers[0],
                      .connected = title_tiers[county_tier],
                      .limits = {.needs_gapless_ids = true}},
            .read = read};
}

}  // namespace mapbake
