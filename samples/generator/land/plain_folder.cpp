#include "plain_folder.hpp"

#include "mapbake/import/country_table.hpp"
#include "mapbake/import/settle_draft.hpp"
#include "mapbake/io/encoding.hpp"
#include "mapbake/io/png_writer.hpp"
#include "mapbake/vector/rivers.hpp"

namespace mapbake::generator {

void write_heightmap(OutputFolder& folder, const Land& land) {
    if (land.heights) write_png(folder.open("heightmap.png"), to_picture(*land.heights));
}

void write_rivers(OutputFolder& folder, const RunImage& rivers) {
    if (rivers.highest_value() == 0) return;
    const RunImage colors = rivers.transformed(
        [](std::uint32_t is_river) { return Rgb::hex(is_river != 0 ? river_colors[9] : 0xFFFFFF).packed(); });
    write_png(folder.open("rivers.png"), to_picture(colors, PixelFormat::rgb8));
}

void write_plain_folder(OutputFolder& folder, const Geography& geography, const Politics& politics) {
    const auto as_text = [](const std::string& name) { return decode_text(name, Encoding::windows_1252); };
    SourceDraft draft{geography.ids, {{"name"}, {"owner"}, {"culture"}, {"religion"}, {"region"}, {"area"}}};
    const Division& owners = politics.countries;
    for (std::size_t id = 1; id < geography.places.size(); ++id) {
        DraftProvince province{.kind = geography.places[id].kind, .cells = {as_text(politics.names[id])}};
        province.cells.push_back(owners.of[id] != nobody ? owners.groups[owners.of[id]].key : "");
        for (const Division* groups : {&politics.cultures, &politics.religions, &politics.regions, &politics.areas})
            province.cells.push_back(groups->of[id] != nobody ? as_text(groups->groups[groups->of[id]].name) : "");
        draft.provinces.push_back(std::move(province));
    }
    std::vector<DraftCountry> countries;
    countries.reserve(owners.groups.size());
    for (const Group& country : owners.groups) countries.push_back({country.key, as_text(country.name)});
    Diagnostics none;
    const SettledSource settled = settle_draft(draft, {}, none);
    folder.write("countries.csv", spell_countries(countries, geography.ids, {owners.of.begin() + 1, owners.of.end()}));
    folder.write("provinces.csv", settled.table);
    write_png(folder.open("provinces.png"), to_picture(settled.colors, PixelFormat::rgb8));
}

}  // namespace mapbake::generator
