#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "mapbake/world/games/games.hpp"
#include "mapbake/world/province_image.hpp"
#include "mapbake/world/reader/country_tags.hpp"
#include "mapbake/world/reader/hierarchy.hpp"
#include "mapbake/world/reader/map_folder.hpp"
#include "mapbake/world/reader/start_date.hpp"

namespace mapbake {
namespace {

/// The provinces of each state region.
using Members = std::unordered_map<std::string, std::vector<ProvinceIndex>>;

/// `GBR` for `c:GBR`.
std::string_view without_scope(std::string_view text) {
    return text.substr(text.find(':') + 1);
}

/// A province is any colour that a state region or default.map lists. They are numbered in the order of their keys.
void define_provinces(GameReader& reader, Item settings, const std::vector<Entry>& regions) {
    std::vector<std::pair<std::uint32_t, Item>> listed;
    const auto add = [&](Item list) {
        for (const script::Node& item : *list.node) {
            if (const auto color = parse_color_key(trim(item.value, ",")))
                listed.emplace_back(Rgb::hex(color->packed()).packed(), list.at(&item));
        }
    };
    for (const Entry& region : regions) region.for_each(add, "provinces");
    settings.for_each(add, "sea_starts");
    settings.for_each(add, "lakes");
    std::ranges::stable_sort(listed, {}, [](const auto& entry) { return entry.first; });
    reader.builder.world().provinces.reserve(listed.size());
    for (const auto& [hex, item] : listed)
        reader.add_province(color_key(Rgb::hex(hex).packed()), Rgb::hex(hex), item.origin());
}

Members read_regions(GameReader& reader, const std::vector<Entry>& regions) {
    WorldBuilder& builder = reader.builder;
    read_level(reader, regions, {.attribute = "state", .list = "provinces"});
    Members members;
    for (ProvinceIndex province = 0; province < builder.world().provinces.size(); ++province)
        members[std::string(builder.get(province, "state"))].push_back(province);
    for (const Entry& region : regions) {
        reader.for_each_province(region.find("impassable"), [&](ProvinceIndex province, const Origin& origin) {
            builder.set_kind(province, Kind::wasteland, origin);
        });
        for (const std::string_view hub : {"wood", "mine", "farm", "port", "city"}) {
            const Item item = region.find(hub);
            if (const auto color = item ? parse_color_key(item->value) : std::nullopt)
                reader.names.choose("", color_key(color->packed()), fmt::format("HUB_NAME_{}_{}", region.key, hub));
        }
        const Item arable = region.find("arable_land");
        if (!arable) continue;
        for (const ProvinceIndex province : members[std::string(region.key)])
            builder.set(province, "arable_land", arable->value, arable.origin());
    }
    return members;
}

/// Shows `visit` each `s:STATE = { }` in the blocks called `list` in `folder`, with the provinces of that region.
template <class Visit>
void for_each_state(GameReader& reader, std::string_view folder, std::string_view list, Members& members,
                    const Visit& visit) {
    for (const Item& states : blocks_called(list, reader.keep(reader.scripts_at(folder))))
        states.for_each([&](Item state) { visit(state, members[std::string(without_scope(state->key))]); });
}

void read_state(GameReader& reader, Item state, const std::vector<ProvinceIndex>& provinces) {
    state.for_each(
        [&](Item creation) {
            const Item country = creation.find("country");
            if (!country) return;
            const std::string tag = country_tag(without_scope(country->value));
            reader.expect_country(tag, country.origin());
            const auto own = [&](ProvinceIndex province, const Origin& origin) {
                join_group(reader, province, owner_attribute, tag, origin);
            };
            creation.for_each([&](Item list) { reader.for_each_province(list, own); }, "owned_provinces");
        },
        "create_state");
    state.for_each(
        [&](Item homeland) {
            for (const ProvinceIndex province : provinces) {
                if (reader.builder.get(province, "homeland").empty())
                    reader.builder.set(province, "homeland", without_scope(homeland->value), homeland.origin());
            }
        },
        "add_homeland");
}

/// Gives one country's share of a region its population, and the culture and religion that most of it has.
void read_pops(GameReader& reader, Item share, const std::vector<ProvinceIndex>& provinces,
               const std::unordered_map<std::string_view, std::string_view>& usual_religions) {
    using Sizes = std::map<std::string_view, double>;
    Sizes cultures;
    Sizes religions;
    double total = 0;
    share.for_each(
        [&](Item pop) {
            const double size = parse_number(pop->text_of("size")).value_or(0);
            const std::string_view culture = without_scope(pop->text_of("culture"));
            std::string_view religion = without_scope(pop->text_of("religion"));
            if (religion.empty() && usual_religions.contains(culture)) religion = usual_religions.at(culture);
            cultures[culture] += size;
            religions[religion] += size;
            total += size;
        },
        "create_pop");
    if (cultures.empty()) return;
    const auto largest = [](const Sizes& sizes) {
        return std::ranges::max_element(sizes, {}, &Sizes::value_type::second)->first;
    };
    const std::array<std::pair<std::string_view, std::string>, 3> values{
        {{"culture", std::string(largest(cultures))},
         {"religion", std::string(largest(religions))},
         {"population", fmt::format("{:.0f}", total)}}};
    const std::string tag = country_tag(without_scope(share->key));
    for (const ProvinceIndex province : provinces) {
        if (reader.builder.get(province, owner_attribute) != tag) continue;
        for (const auto& [attribute, value] : values) reader.builder.set(province, attribute, value, share.origin());
    }
}

void read_people(GameReader& reader, Members& members) {
    const auto cultures = read_entries(reader, "common/cultures");
    std::unordered_map<std::string_view, std::string_view> usual_religions;
    for (const Entry& culture : cultures) {
        if (const Item religion = culture.find("religion")) usual_religions[culture.key] = religion->value;
    }
    for_each_state(reader, "common/history/pops", "POPS", members, [&](Item state, const auto& provinces) {
        state.for_each([&](Item share) { read_pops(reader, share, provinces, usual_religions); });
    });
    set_category_colors(reader, "culture", cultures);
    if (reader.builder.world().find_attribute("homeland") != nullptr && !cultures.empty()) {
        Categories colors = reader.builder.attribute("culture").categories;
        reader.builder.attribute("homeland").categories = std::move(colors);
    }
    read_category_colors(reader, "religion", "common/religions");
}

void read(GameReader& reader) {
    constexpr std::string_view regions_folder = "map_data/state_regions";
    reader.set_only_date(find_start_date(reader, {.defines = "common/defines"}).value_or(Date{1836, 1, 1}));
    read_named_colors(reader, "common/named_colors");
    MapFolder map(reader, "map_data");
    map.read_images("provinces.png", true);
    reader.require_scripts(regions_folder);
    reader.groups_depend_on(regions_folder);
    reader.reading.has_all_provinces = reader.reading.has_all_groups;
    const auto regions = read_entries(reader, regions_folder);
    define_provinces(reader, map.settings(), regions);
    Members members = read_regions(reader, regions);
    map.read_kinds({{"sea_starts", Kind::sea}, {"lakes", Kind::lake}});
    map.read_straits();
    read_level(reader, read_entries(reader, "common/strategic_regions"),
               {.attribute = "strategic_region", .list = "states", .below = "state", .color_key = "map_color"});
    read_country_definitions(reader, "common/country_definitions");
    for_each_state(reader, "common/history/states", "STATES", members,
                   [&](Item state, const auto& provinces) { read_state(reader, state, provinces); });
    read_people(reader, members);
    // This file is generated, and also lists colours that are no longer used.
    reader.for_each_item("map_data/province_terrains.txt", [&](Item item) {
        if (const auto province = reader.known_province(item->key))
            reader.builder.set(*province, "terrain", item->value, item.origin());
    });
}

}  // namespace

Game victoria_3() {
    return {.name = "vic3",
            .title = "Victoria 3",
            .landmarks = {"map_data/default.map", "map_data/provinces.png", "map_data/state_regions", "common/history",
                          "common/history/states", "common/country_definitions", "common/strategic_regions"},
            .clues = {{"map_data/default.map", "sea_starts"}},
            .naming = Naming::color,
            .checked_folders = {"common/history"},
            .rules = {.rejected = {"several-groups"}, .grouping = "state", .has_json_descriptor = true},
            .read = read};
}

}  // namespace mapbake
