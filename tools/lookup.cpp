#include "common/tool.hpp"
#include "mapbake/bake/repaint.hpp"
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
    tool.add_style();
    tool.add_compression();
    return tool.run(argc, argv, [&] {
        const Path folder = tool.output;
        const Style style = load_style(tool.style);
        const World world = load_world(world_path);
        tool.lap("read the world");
        const bool is_repaint = tool.keep_outputs(basis_of_large_textures(world), large_textures);
        const Textures textures = is_repaint ? repaint_textures(folder, world, typed_mode, style.fill, tool.diagnostics)
                                             : make_textures(world, typed_mode, style.fill, tool.diagnostics);
        tool.lap("read the image");
        tool.settle_warnings();
        save_textures(folder, textures, style.fill, tool.compression(), is_repaint);
        if (std::error_code absent; !std::filesystem::equivalent(world_path, folder / file_names::world, absent)) {
            save_world(world, folder / file_names::world);
        }
        tool.targets = {(folder / file_names::lookup).string()};
        tool.lap("write the textures");
    });
}
