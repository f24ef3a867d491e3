#include <fmt/core.h>

#include "common/source_options.hpp"
#include "mapbake/formats/world_json.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("parse",
                     "Reads a game folder or a plain source, and writes its provinces and countries at one date.",
                     {"mapbake parse samples/world -o out/world.json",
                      "mapbake parse ~/eu4 ~/mods/my-mod --date 1618.5.23 -o world.json",
                      "mapbake parse provinces.png provinces.csv countries.csv -o world.json"});
    tool.add_output("FILE", "The world.json to write, or - for standard output");
    tool.add_no_clobber();
    tools::SourceOptions source(tool);
    source.add_join(tool);
    return tool.run(argc, argv, [&] {
        const World world = read_world(source.sources(), source.options(), tool.diagnostics, tool.storage());
        tool.lap("read the sources");
        tool.settle_warnings();
        tool.reporter.detail(fmt::format("{}: {}x{} pixels, {} provinces, {} countries", world.game, world.width,
                                         world.height, world.provinces.size(), world.countries.size()));
        write_world(tool.open_output(), world,
                    tool.is_no_clobber ? Path(tool.output) : platform::real_path(tool.output));
        tool.lap("write the world");
    });
}
