#include "common/tool.hpp"
#include "mapbake/folder/file_names.hpp"
#include "mapbake/folder/folder_rules.hpp"
#include "mapbake/folder/texture_files.hpp"
#include "mapbake/formats/world_json.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool(
        "lookup", "Makes a world's lookup texture, colour map, region map and land mask.",
        {"mapbake lookup out/world.json -o out", "mapbake lookup world.json -o religions --mode religion"});
    std::string world_path;
    std::string typed_mode;
    tool.text("WORLD", "", world_path, "A world.json from 'mapbake parse'", tools::required);
    tool.add_output("DIR", "The bake folder, which also gets a copy of the world");
    tool.text("--mode", "MODE", typed_mode, "What to colour by: owner (default), province, or any attribute");
    tool.add_force();
    tool.add_style();
    tool.add_compression();
    return tool.run(argc, argv, [&] {
        const Style style = tool.load_style();
        const World world = load_world(world_path, tool.storage());
        tool.lap("read the world");
        const Textures textures = make_textures(world, typed_mode, style.fill, tool.diagnostics, tool.storage());
        tool.lap("read the image");
        tool.settle_warnings();
        OutputFolder& folder = tool.outputs().folder(tool.output, bake_folder_rules(tool.is_forced()));
        write_textures(folder, textures, style.fill, tool.compression(), tool.storage());
        if (const Path copy = folder.path() / file_names::world; !platform::are_same_file(world_path, copy))
            write_world(folder.open(file_names::world), world, copy);
        tool.targets = {(folder.path() / file_names::lookup).string()};
        tool.lap("write the textures");
    });
}
