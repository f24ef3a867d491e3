#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "mapbake/world/games/games.hpp"
#include "mapbake/world/reader/country_tags.hpp"
#include "mapbake/world/reader/hierarchy.hpp"
#include "mapbake/world/reader/map_folder.hpp"
#include "mapbake/world/reader/start_date.hpp"

namespace mapbake {
namespace {

/// From the top. The game's provinces are groups of locations, and it is its locations that are provinces here.
constexpr std::array<std::string_view, 5> levels{"continent", "subcontinent", "region", "area", "province_definition"};
constexpr std::array<std::string_view, 6> template_keys{"topography", "vegetation", "climate",
                                                        "culture",    "religion",   "raw_material"};

void define_locations(GameReader& reader) {
    constexpr std::string_view folder = "in_game/map_data/named_locations";
    reader.require_scripts(folder);
    reader.reading.has_all_provinces = reader.is_whole(folder);
    reader.for_each_item(folder, [&](Item item) {
        const std::int64_t hex = parse_integer(item->value, 16).value_or(-1);
        if (hex < 0 || hex > 0xFFFFFF) {
            return reader.diagnostics.warn("bad-definition", item.locate(),
                                           "this location is ignored: it needs a colour as RRGGBB");
        }
        const Rgb color = Rgb::hex(static_cast<std::uint32_t>(hex));
        if (reader.add_province(std::string(item->key), color, item.origin())) return;
        reader.diagnostics.warn("duplicate-province", item.locate(),
                                fmt::format("{} is defined again; this colour counts", item->key));
        const ProvinceIndex province = reader.known_province(item->key).value_or(0);
        reader.builder.world().provinces[province].color = color;
        reader.builder.note(province, fields::definition, "", item.origin());
    });
}

/// `path` holds the groups from a continent down to the one to be read.
void read_group(GameReader& reader, std::vector<Item>& path) {
    const Item group = path.back();
    reader.builder.attribute(levels.at(path.size() - 1)).categories[std::string(group->key)];
    reader.for_each_province(group, [&](ProvinceIndex province, const Origin& origin) {
        for (std::size_t depth = 0; depth + 1 < path.size(); ++depth)
            reader.builder.set(province, levels.at(depth), path[depth]->key, path[depth].origin());
        join_group(reader, province, levels.at(path.size() - 1), group->key, origin);
    });
    group.for_each([&](Item inner) {
        if (!inner->is_block || path.size() == levels.size()) return;
        path.push_back(inner);
        read_group(reader, path);
        path.pop_back();
    });
}

void read_map(GameReader& reader) {
    MapFolder map(reader, "in_game/map_data");
    map.read_images("locations.png", true);
    define_locations(reader);
    map.read_kinds({{"non_ownable", Kind::wasteland},
                    {"impassable_mountains", Kind::wasteland},
                    {"river_provinces", Kind::sea},
                    {"sea_zones", Kind::sea},
                    {"lakes", Kind::lake}});
    map.read_straits();
    const std::string hierarchy = map.path_of("setup", "definitions.txt");
    reader.groups_depend_on(hierarchy);
    reader.for_each_item(hierarchy, [&](Item continent) {
        std::vector path{continent};
        read_group(reader, path);
    });
    for (const Entry& entry : read_entries(reader, map.path_of("location_templates", "location_templates.txt"))) {
        if (const auto province = reader.find_province(entry.key, entry.parts.front().origin()))
            set_attributes(reader, *province, entry, template_keys);
    }
}

/// Sets the date, and gives the folder of that start's setup: a bookmark's, where the game has bookmarks.
std::string choose_start(GameReader& reader) {
    const Date usual = find_start_date(reader, {.defines = "loading_screen/common/defines"}).value_or(Date{1337, 4, 1});
    std::map<Date, std::string> starts;
    for (const std::string_view bookmarks : {"main_menu/common/bookmarks", "in_game/common/bookmarks"}) {
        for (const Entry& bookmark : read_entries(reader, bookmarks, Repeat::replaces, GameFiles::Depth::tree)) {
            const Item folder = bookmark.find("setup_folder");
            if (!folder) continue;
            const Item date = bookmark.find("start_date") ? bookmark.find("start_date") : bookmark.find("date");
            starts[parse_date(date ? date->value : "").value_or(usual)] = fmt::format("main_menu/{}", folder->value);
        }
    }
    std::erase_if(starts, [&](const auto& start) { return !reader.files.has(start.second); });
    if (starts.empty()) {
        const std::string of_year = fmt::format("main_menu/setup/{}", usual.year);
        starts[usual] = reader.files.has(of_year) ? of_year : "main_menu/setup/start";
    }
    auto start = starts.upper_bound(reader.options.date.value_or(usual));
    if (start != starts.begin()) --start;
    reader.set_only_date(start->first);
    return start->second;
}

class Setup {
public:
    explicit Setup(GameReader& reader) : reader_(reader) {}

    void read_country(const Entry& country) {
        const std::string tag = country_tag(country.key);
        std::vector<Item> blocks = country.parts;
        std::set<std::string_view> included;
        bool has_land = false;
        while (!blocks.empty()) {
            for (const Item& block : std::exchange(blocks, {})) {
                block.for_each([&](Item item) {
                    if (item->is("include") && included.insert(item->value).second) blocks.push_back(load(item));
                    has_land = read_list(tag, item) || has_land;
                });
            }
        }
        if (has_land) reader_.expect_country(tag, country.parts.front().origin());
    }

private:
    /// Whether `list` gave the country any land.
    bool read_list(const std::string& tag, Item list) {
        const std::string key = to_lower(list->key);
        const bool owns = key.starts_with("own_");
        if (!owns && key != "control" && key != "control_core") return false;
        reader_.for_each_province(list, [&](ProvinceIndex province, const Origin& origin) {
            if (owns) join_group(reader_, province, owner_attribute, tag, origin);
            // An occupier comes first, wherever it is listed.
            if (!owns || !occupied_.contains(province))
                reader_.builder.set(province, controller_attribute, tag, origin);
            if (!owns) occupied_.insert(province);
        });
        return list->descendants > 0;
    }

    Item load(Item include) {
        const auto [entry, is_new] = templates_.try_emplace(include->value);
        if (!is_new) return entry->second;
        if (const auto file = reader_.files.find(fmt::format("main_menu/setup/templates/{}.txt", include->value))) {
            entry->second = reader_.keep({&*file, 1}).front();
        } else if (!reader_.options.is_partial) {
            reader_.diagnostics.warn("missing-file", include.locate(),
                                     fmt::format("the template '{}' is missing", include->value));
        }
        return entry->second;
    }

    GameReader& reader_;
    std::map<std::string_view, Item> templates_;
    std::set<ProvinceIndex> occupied_;
};

void read(GameReader& reader) {
    const std::string start = choose_start(reader);
    reader.builder.attribute(controller_attribute);
    for (const std::string_view part : {"loading_screen", "main_menu", "in_game"})
        read_named_colors(reader, fmt::format("{}/common/named_colors", part));
    read_map(reader);
    read_country_definitions(reader, "in_game/setup/countries");
    const auto lists = blocks_called("countries", blocks_called("countries", reader.keep(reader.scripts_at(start))));
    Setup setup(reader);
    for (const Entry& country : gather_entries(reader, lists, Repeat::adds)) setup.read_country(country);
    constexpr std::array<std::string_view, template_keys.size()> folders{"topography", "vegetation", "climates",
                                                                         "cultures",   "religions",  "goods"};
    for (std::size_t i = 0; i < folders.size(); ++i)
        read_category_colors(reader, template_keys.at(i), fmt::format("in_game/common/{}", folders.at(i)));
}

}  // namespace

Game europa_universalis_5() {
    return {.name = "eu5",
            .title = "Europa Universalis V",
            .landmarks = {"in_game", "in_game/map_data", "main_menu", "main_menu/setup", "loading_screen"},
            .naming = Naming::word,
            .province_name_prefix = "",
            .localisation_folders = {"loading_screen/localization", "main_menu/localization", "in_game/localization"},
            .checked_folders = {"main_menu/setup"},
            .rules = {.grouping = levels.back(), .has_json_descriptor = true},
            .read = read};
}

}  // namespace mapbake
