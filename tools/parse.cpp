#include <fmt/core.h>

#include "common/source_options.hpp"
#include "mapbake/formats/world_json.hpp"
#include "mapbake/io/file_log.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("parse",
                     "Reads a game folder or a plain source, and writes its provinces and countries at one date.",
                     {"mapbake parse samples/world -o out/world.json",
                      "mapbake parse ~/eu4 ~/mods/my-mod --date 1618.5.23 -o world.json",
                      "mapbake parse provinces.png provinces.csv countries.csv -o world.json"});
    tool.add_output("FILE", "The world.json to write, or - for standard output");
    tools::SourceOptions source(tool);
    source.add_join(tool);
    return tool.run(argc, argv, [&] {
        const World world = read_world(source.sources(), source.options(), tool.diagnostics);
        tool.lap("read the sources");
        for (const Path& input : source.sources()) tools::Tool::keep_inputs(tool.output, {input});
        tool.settle_warnings();
        tool.reporter.detail(fmt::format("{}: {}x{} pixels, {} provinces, {} countries", world.game, world.width,
                                         world.height, world.provinces.size(), world.countries.size()));
        // The file says where the images really are, so a link that leads elsewhere changes it.
        for (const auto& [role, image] : world.images) log_sought(image);
        save_world(world, tool.output);
        tool.lap("write the world");
    });
}
