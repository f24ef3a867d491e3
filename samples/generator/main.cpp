#include <fmt/core.h>

#include "common/tool.hpp"
#include "game_folder.hpp"
#include "land/banks.hpp"
#include "land/plain_folder.hpp"
#include "land/survey.hpp"
#include "landscape.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"

namespace {

using namespace mapbake;
using namespace mapbake::generator;

void make_up_world(tools::Tool& tool, OutputFolder& folder, const Recipe& recipe, bool has_landscape) {
    const Geography geography = make_geography(recipe);
    tool.lap("shape the land");
    const Politics politics = make_politics(geography, recipe);
    tool.lap("make up its history");
    if (has_landscape) write_landscape(folder, geography, recipe);
    tool.lap("raise the hills");
    write_game_folder(folder, geography, politics);
    tool.commit();
    tool.lap("write the files");
    tool.reporter.note(fmt::format("{} and {} countries", counted(geography.places.size() - 1, "province"),
                                   politics.countries.groups.size()));
}

/// What --land is to do.
struct LandJob {
    std::string file;
    LandOptions options;
    std::string rivers = "water";
};

void report(tools::Tool& tool, const Survey& survey, const Recipe& recipe) {
    const auto count = [&](Kind kind, bool is_river = false) {
        return std::ranges::count_if(std::span(survey.geography.places).subspan(1), [&](const Place& place) {
            return place.kind == kind && place.is_river == is_river;
        });
    };
    if (survey.puddle_pixels > 0)
        tool.reporter.note(fmt::format("{} of puddles became land", counted(survey.puddle_pixels, "pixel")));
    tool.reporter.note(fmt::format("{} in {} {}; {}, {} and {}", counted(count(Kind::land), "land province"),
                                   recipe.countries, recipe.countries == 1 ? "country" : "countries",
                                   counted(count(Kind::sea), "sea zone"), counted(count(Kind::lake), "lake"),
                                   counted(count(Kind::lake, true), "river")));
    if (recipe.provinces > 0 && count(Kind::land) != recipe.provinces) {
        tool.reporter.note(count(Kind::land) > recipe.provinces
                               ? "there are more than were asked for, since each island needs its own"
                               : "the land has no room for as many as were asked for");
    }
}

void settle_land(tools::Tool& tool, OutputFolder& folder, const LandJob& job, Recipe recipe, bool has_landscape) {
    const auto& [file, options, rivers] = job;
    tool.reporter.advise("unsure-sea-level", "--sea-level sets it");
    tool.reporter.advise("no-land", "see --sea-level and --invert");
    const Land land = read_land(file, options, tool.storage(), tool.diagnostics);
    tool.lap("read the land");
    if (!tool.was_given("--provinces")) recipe.provinces = 0;
    const Survey survey = survey_land(land, recipe);
    tool.lap("grow the provinces");
    const int provinces = survey.land_provinces;
    if (!tool.was_given("--countries")) recipe.countries = usual_countries(provinces);
    if (recipe.countries > provinces) {
        throw UsageError(
            fmt::format("{} countries are too many for {}", recipe.countries, counted(provinces, "land province")));
    }
    const Politics politics = make_present_politics(survey.geography, recipe);
    tool.lap("make up its countries");
    // The folder's heightmap may be the very input.
    if (has_landscape && tool.storage().names_of(Path(tool.output) / "heightmap.png").empty())
        write_heightmap(folder, land);
    Geography geography = survey.geography;
    if (rivers == "lines") write_rivers(folder, share_out_rivers(geography));
    write_plain_folder(folder, geography, politics);
    tool.commit();
    tool.lap("write the files");
    tool.reporter.note(
        fmt::format("{}: {}{}", file, land.description,
                    options.sea_level || options.is_inverted ? "" : " (or give --sea-level or --invert)"));
    report(tool, survey, recipe);
    if (geography.places.back().is_river && !tool.was_given("--rivers"))
        tool.reporter.note("each river is a province of water; --rivers lines lets its banks touch");
}

}  // namespace

int main(int argc, char** argv) {
    tools::Tool tool("generate",
                     "Makes up a world, in the layout of Europa Universalis IV. The defaults give samples/world.\n"
                     "With --land, it makes up provinces and countries on your own land, as a plain source.",
                     {"mapbake generate -o my-world --seed 42",
                      "mapbake generate -o my-map --land coast.png --provinces 400 --countries 25",
                      "mapbake generate -o huge --width 17920 --height 6400 --provinces 200000 --no-landscape"});
    Recipe recipe{.seed = 8, .width = 1600, .height = 800, .provinces = 600};
    bool has_no_landscape = false;
    LandJob land;
    int sea_level = 0;
    tool.add_output("DIR", "The folder to make; it must be new or empty");
    tool.integer("--seed", "N", recipe.seed, 0, 100'000'000, "The same seed gives the same world");
    tool.integer("--width", "PX", recipe.width, 64, limits::image_side, "The map's width (default: 1600)");
    tool.integer("--height", "PX", recipe.height, 64, limits::image_side, "The map's height (default: 800)");
    tool.integer("--provinces", "N", recipe.provinces, 1, 1'000'000,
                 "About how many land provinces (default: 600, or what suits --land)");
    tool.flag("--no-landscape", has_no_landscape,
              "Leave out the heightmap and the rivers, which take most of the time");
    tool.add_force("Write into a folder that is not empty");
    tool.section("On your own land");
    tool.text("--land", "PICTURE", land.file, "A mask or a heightmap: PNG, BMP, JPEG, GIF or WebP");
    tool.integer("--sea-level", "N", sea_level, 0, 65535, "The lightest grey that is water (default: a guess)");
    tool.flag("--invert", land.options.is_inverted, "Swap the land and the water");
    tool.choice("--rivers", {"water", "lines"}, land.rivers,
                "Whether thin water stays water, or becomes land with a line in rivers.png (default: water)");
    tool.integer("--countries", "N", recipe.countries, 0, most_countries,
                 "How many (default: what suits the provinces)");
    return tool.run(argc, argv, [&] {
        const bool has_land = tool.was_given("--land");
        for (const char* name : {"--sea-level", "--invert", "--rivers", "--countries"}) {
            if (!has_land && tool.was_given(name)) throw UsageError(fmt::format("{} needs --land", name));
        }
        if (has_land && (tool.was_given("--width") || tool.was_given("--height")))
            throw UsageError("with --land, the map has the size of that picture");
        if (tool.was_given("--sea-level")) land.options.sea_level = sea_level;
        OutputFolder& folder = tool.outputs().folder(tool.output, {.author = "generate",
                                                                   .record = ".mapbake-unfinished",
                                                                   .must_be_new = true,
                                                                   .is_forced = tool.is_forced()});
        if (has_land) return settle_land(tool, folder, land, recipe, !has_no_landscape);
        make_up_world(tool, folder, recipe, !has_no_landscape);
    });
}
