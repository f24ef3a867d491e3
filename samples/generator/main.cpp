#include <fmt/core.h>

#include "common/tool.hpp"
#include "game_folder.hpp"
#include "landscape.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("generate",
                     "Makes up a world, in the layout of Europa Universalis IV. The defaults give samples/world.",
                     {"mapbake generate -o my-world --seed 42",
                      "mapbake generate -o huge --width 17920 --height 6400 --provinces 200000 --no-landscape"});
    generator::Recipe recipe{.seed = 8, .width = 1600, .height = 800, .provinces = 600};
    bool has_no_landscape = false;
    tool.add_output("DIR", "The folder to make; it must be new or empty");
    tool.integer("--seed", "N", recipe.seed, 0, 100'000'000, "The same seed gives the same world");
    tool.integer("--width", "PX", recipe.width, 64, limits::image_side, "The map's width (default: 1600)");
    tool.integer("--height", "PX", recipe.height, 64, limits::image_side, "The map's height (default: 800)");
    tool.integer("--provinces", "N", recipe.provinces, 1, 1'000'000, "About how many land provinces (default: 600)");
    tool.flag("--no-landscape", has_no_landscape,
              "Leave out the heightmap and the rivers, which take most of the time");
    tool.add_force("Write into a folder that is not empty");
    return tool.run(argc, argv, [&] {
        OutputFolder& folder = tool.outputs().folder(tool.output, {.author = "generate",
                                                                   .record = ".mapbake-unfinished",
                                                                   .must_be_new = true,
                                                                   .is_forced = tool.is_forced()});
        const generator::Geography geography = generator::make_geography(recipe);
        tool.lap("shape the land");
        const generator::Politics politics = generator::make_politics(geography, recipe);
        tool.lap("make up its history");
        if (!has_no_landscape) generator::write_landscape(folder, geography, recipe);
        tool.lap("raise the hills");
        generator::write_game_folder(folder, geography, politics);
        tool.commit();
        tool.lap("write the files");
        tool.reporter.note(fmt::format("{} and {} countries", counted(geography.places.size() - 1, "province"),
                                       politics.countries.groups.size()));
    });
}
