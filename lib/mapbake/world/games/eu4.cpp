#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "mapbake/script/history.hpp"
#include "mapbake/world/games/games.hpp"
#include "mapbake/world/reader/country_tags.hpp"
#include "mapbake/world/reader/hierarchy.hpp"
#include "mapbake/world/reader/map_folder.hpp"
#include "mapbake/world/reader/start_date.hpp"

namespace mapbake {
namespace {

using script::Document;
using script::Node;

constexpr std::array<std::string_view, 9> history_keys{
    "owner", "controller", "religion", "culture", "trade_goods", "hre", "base_tax", "base_production", "base_manpower"};

void read_map(GameReader& reader) {
    MapFolder map(reader, "map");
    map.read_images("provinces.bmp");
    map.read_definitions([&](ProvinceIndex province, std::span<const std::string_view> cells, const Origin&) {
        if (!cells.empty() && cells[0] != "x") reader.builder.world().provinces[province].name = cells[0];
    });
    reader.for_each_item(map.path_of("climate", "climate.txt"), [&](const Document& document, const Node& list) {
        const bool is_climate = list.is("tropical") || list.is("arid") || list.is("arctic");
        if (!is_climate && !list.is("impassable")) return;
        reader.for_each_province(document, list, [&](ProvinceIndex province, const Origin& origin) {
            if (is_climate) return reader.builder.set(province, "climate", list.key, origin);
            reader.builder.set_kind(province, Kind::wasteland, origin);
        });
    });
    map.read_kinds({{"sea_starts", Kind::sea}, {"lakes", Kind::lake}});
    map.read_straits();
    read_level(reader, map.path_of("area", "area.txt"), {.attribute = "area"});
    read_level(reader, map.path_of("region", "region.txt"), {.attribute = "region", .list = "areas", .below = "area"});
    read_level(reader, map.path_of("superregion", "superregion.txt"), {.attribute = "superregion", .below = "region"});
    read_level(reader, map.path_of("continent", "continent.txt"),
               {.attribute = "continent", .except = "island_check_provinces"});
}

void read_categories(GameReader& reader) {
    const auto describe = [&](std::string_view attribute, const Document& document, const Node& item) {
        if (const auto color = reader.color_in(document, item)) {
            reader.builder.attribute(attribute).categories[std::string(item.key)].color = color;
        }
    };
    reader.for_each_item("common/religions", [&](const Document& document, const Node& group) {
        for (const Node& religion : group) describe("religion", document, religion);
    });
    reader.for_each_item("common/tradegoods",
                         [&](const Document& document, const Node& good) { describe("trade_goods", document, good); });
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
    std::unordered_map<ProvinceIndex, const GameFile*> first_files;
    reader.for_each_script(files, [&](const Document& document, std::size_t index) {
        const auto province =
            reader.find_province(leading_digits(trim(files[index].name())), Origin(document, document.root()));
        if (!province) return;
        if (const auto [first, is_new] = first_files.emplace(*province, &files[index]); !is_new) {
            reader.diagnostics.warn(
                "duplicate-history", {document.file()},
                fmt::format("{} is for the same province; both apply, this one last", first->second->path));
        }
        for (const auto& [date, item] : script::read_history(document, document.root(), reader.diagnostics)) {
            const auto* const key =
                std::ranges::find_if(history_keys, [&node = *item](std::string_view name) { return node.is(name); });
            if (key == history_keys.end() || item->is_block) continue;
            const Origin origin(document, *item, date);
            reader.builder.set(*province, *key, names_countries(*key) ? country_tag(item->value) : item->value, origin);
        }
    });
}

void read(GameReader& reader) {
    reader.color_rules.fractions_need_point = true;
    reader.builder.world().wrap_x = true;
    reader.set_date(find_start_date(reader).value_or(Date{1444, 11, 11}));
    for (const std::string_view key : history_keys) reader.builder.attribute(key);
    read_map(reader);
    read_country_tags(reader, "common/country_tags", "common");
    read_categories(reader);
    read_province_history(reader);
    reader.load_localisation("localisation");
}

}  // namespace

Game europa_universalis_4() {
    return {.name = "eu4",
            .title = "Europa Universalis IV",
            .landmarks = {"map/default.map", "history/provinces", "map/area.txt", "map/climate.txt"},
            .encoding = Encoding::windows_1252,
            .read = read};
}

}  // namespace mapbake
