#include "game_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "bitmap.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/encoding.hpp"

namespace mapbake::generator {
namespace {

/// An odd multiplier gives each id its own colour, and neighbouring ids very different ones.
Rgb province_color(std::size_t id) {
    return Rgb::unpack(static_cast<std::uint32_t>(id * 0x9E3779U));
}

std::string color_line(Rgb color) {
    return fmt::format("color = {{ {} {} {} }}", color.r, color.g, color.b);
}

std::string list_block(std::string_view key, const std::vector<std::string>& items) {
    std::string text = fmt::format("{} = {{", key);
    for (std::size_t i = 0; i < items.size(); ++i) text += (i % 16 == 0 ? "\n\t" : " ") + items[i];
    return text + "\n}\n";
}

std::string file_name(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char c) { return c >= 0x80; }, '_');
    return name + ".txt";
}

class FolderWriter {
public:
    FolderWriter(OutputFolder& folder, const Geography& geography, const Politics& politics)
        : folder_(folder), ids_(geography.ids), places_(geography.places), politics_(politics) {}

    void write() const {
        write_map();
        write_straits();
        write_hierarchy();
        write_common();
        parallel_for(static_cast<int>(places_.size()) - 1, [&](int index, int /*worker*/) {
            if (places_[index + 1].kind == Kind::land) write_history(index + 1);
        });
        write_localisation();
        write_provinces();
    }

private:
    void write_provinces() const {
        write_bitmap(folder_.open("map/provinces.bmp"), ids_.width(), ids_.height(), {},
                     [&](int y, std::vector<std::uint8_t>& row) {
                         row.resize(std::size_t{3} * ids_.width());
                         auto out = row.begin();
                         for (const Run& run : ids_.row(y)) {
                             const Rgb color = province_color(run.value);
                             const auto end = row.begin() + std::ptrdiff_t{3} * run.end;
                             while (out != end) out = std::ranges::copy(std::array{color.b, color.g, color.r}, out).out;
                         }
                     });
    }

    [[nodiscard]] std::vector<std::string> ids_of(Kind kind) const {
        std::vector<std::string> ids;
        for (std::size_t id = 1; id < places_.size(); ++id) {
            if (places_[id].kind == kind) ids.push_back(std::to_string(id));
        }
        return ids;
    }

    void write_map() const {
        std::string definitions = "province;red;green;blue;x;x\n";
        for (std::size_t id = 1; id < places_.size(); ++id) {
            const Rgb color = province_color(id);
            definitions += fmt::format("{};{};{};{};{};x\n", id, color.r, color.g, color.b, politics_.names[id]);
        }
        folder_.write("map/definition.csv", definitions);
        folder_.write("map/climate.txt", list_block("impassable", ids_of(Kind::wasteland)));
        folder_.write(
            "map/default.map",
            fmt::format("width = {}\nheight = {}\nmax_provinces = {}\n\n{}\n{}\ndefinitions = "
                        "\"definition.csv\"\nprovinces = \"provinces.bmp\"\n",
                        ids_.width(), ids_.height(), places_.size(), list_block("sea_starts", ids_of(Kind::sea)),
                        list_block("lakes", ids_of(Kind::lake))));
    }

    /// Each island of one province is linked to the nearest other shore of its sea.
    void write_straits() const {
        std::string text = "From;To;Type;Through;start_x;start_y;stop_x;stop_y;Comment\n";
        for (std::size_t id = 1; id < places_.size(); ++id) {
            const Place& island = places_[id];
            const auto is_sea = [&](int other) { return places_[other].kind == Kind::sea; };
            if (island.kind != Kind::land || island.neighbours.empty() ||
                !std::ranges::all_of(island.neighbours, is_sea))
                continue;
            const int sea = island.neighbours.front();
            std::map<int, int> shores;
            for (const int other : places_[sea].neighbours) {
                const int distance = std::abs(places_[other].x - island.x) + std::abs(places_[other].y - island.y);
                if (places_[other].kind == Kind::land && distance > 0) shores.emplace(distance, other);
            }
            if (!shores.empty())
                text +=
                    fmt::format("{};{};sea;{};-1;-1;-1;-1;{}\n", id, shores.begin()->second, sea, politics_.names[id]);
        }
        folder_.write("map/adjacencies.csv", text + "-1;-1;;-1;-1;-1;-1;-1;-1\n");
    }

    void write_hierarchy() const {
        const Division& areas = politics_.areas;
        std::vector<std::vector<std::string>> area_members(areas.groups.size());
        std::vector<std::vector<std::string>> region_members(politics_.regions.groups.size());
        for (std::size_t id = 1; id < places_.size(); ++id) {
            if (areas.of[id] == nobody) continue;
            if (area_members[areas.of[id]].empty())
                region_members[politics_.regions.of[id]].push_back(areas.groups[areas.of[id]].key);
            area_members[areas.of[id]].push_back(std::to_string(id));
        }
        std::string area_text;
        for (std::size_t i = 0; i < area_members.size(); ++i)
            area_text += list_block(areas.groups[i].key, area_members[i]);
        std::string region_text;
        for (std::size_t i = 0; i < region_members.size(); ++i) {
            region_text += fmt::format("{}_region = {{\n\tareas = {{ {} }}\n}}\n", politics_.regions.groups[i].key,
                                       join(region_members[i], " "));
        }
        folder_.write("map/area.txt", area_text);
        folder_.write("map/region.txt", region_text);
    }

    void write_common() const {
        std::string tags;
        for (const Group& country : politics_.countries.groups) {
            const std::string path = "countries/" + file_name(fmt::format("{} - {}", country.key, country.name));
            tags += fmt::format("{} = \"{}\"\n", country.key, path);
            folder_.write("common/" + path, color_line(country.color) + '\n');
        }
        std::string religions;
        for (const Group& religion : politics_.religions.groups)
            religions += fmt::format("\t{} = {{ {} }}\n", religion.key, color_line(religion.color));
        folder_.write("common/country_tags/00_countries.txt", tags);
        folder_.write("common/religions/00_religion.txt", fmt::format("faiths = {{\n{}}}\n", religions));
        folder_.write("common/defines/00_defines.lua",
                      fmt::format("NDefines.NGame.START_DATE = \"{}\"\n", to_string(start_date)));
    }

    void write_history(std::size_t id) const {
        std::string text;
        const auto add = [&](std::string_view key, const Division& division) {
            if (division.of[id] != nobody) text += fmt::format("{} = {}\n", key, division.groups[division.of[id]].key);
        };
        add("owner", politics_.countries);
        add("controller", politics_.countries);
        add("culture", politics_.cultures);
        add("religion", politics_.religions);
        text += fmt::format(
            "base_tax = {}\n",
            std::clamp(static_cast<int>(3 + 7 * places_[id].wealth + static_cast<double>(scramble(id) % 3)), 1, 12));
        for (const Change& change : politics_.changes[id]) {
            const std::string& tag = politics_.countries.groups[change.country].key;
            text += fmt::format("{} = {{ {}controller = {} }}\n", to_string(change.date),
                                change.is_occupation ? "" : fmt::format("owner = {} ", tag), tag);
        }
        folder_.write("history/provinces/" + file_name(fmt::format("{} - {}", id, politics_.names[id])), text);
    }

    void write_localisation() const {
        std::string text = "l_english:\n";
        for (const Division* division : {&politics_.countries, &politics_.religions}) {
            for (const Group& group : division->groups) text += fmt::format(" {}:0 \"{}\"\n", group.key, group.name);
        }
        for (std::size_t id = 1; id < places_.size(); ++id)
            text += fmt::format(" PROV{}:0 \"{}\"\n", id, politics_.names[id]);
        folder_.write("localisation/world_l_english.yml", "\xEF\xBB\xBF" + decode_text(text, Encoding::windows_1252));
    }

    OutputFolder& folder_;
    const RunImage& ids_;
    const std::vector<Place>& places_;
    const Politics& politics_;
};

}  // namespace

void write_game_folder(OutputFolder& folder, const Geography& geography, const Politics& politics) {
    FolderWriter(folder, geography, politics).write();
}

}  // namespace mapbake::generator
