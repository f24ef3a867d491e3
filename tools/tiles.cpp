#include "common/look_options.hpp"
#include "common/series_tool.hpp"
#include "common/vector_options.hpp"
#include "mapbake/series/tile_page.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("tiles", "Draws the map as a pyramid of XYZ tiles, with a page that pans and zooms them offline.",
                     {"mapbake tiles out -o site --style atlas", "mapbake tiles out -o site --max-zoom 8",
                      "parallel mapbake tiles out -o site --shard {}/4 ::: 1 2 3 4"});
    int max_zoom = -1;
    tools::VectorOptions vector(tool, tools::retrace_help);
    tool.add_output("FOLDER", "Gets index.html and Z/X/Y.png. Tiles that are up to date are kept");
    tool.integer("--max-zoom", "Z", max_zoom, 0, 20,
                 "The deepest zoom; 0 is one tile (default: where the map is 4 times its size)");
    tools::LookOptions look(tool);
    tools::SeriesTool series(tool, "tile");
    return tool.run(argc, argv, [&] {
        const SeriesOptions options = series.options();
        OutputFolder& folder = tool.outputs().folder(tool.output, tile_folder_rules(tool.is_forced()));
        check_tile_page(folder);
        const Style style = look.style();
        const MapParts parts = load_map_parts(vector.folder(), style, vector.tolerance(), true, tool.storage());
        const Pyramid pyramid(parts.borders.width, parts.borders.height,
                              max_zoom >= 0 ? std::optional(max_zoom) : std::nullopt);
        SceneMaker maker(parts, style, look.highlighted(), tool.diagnostics, tool.storage());
        provinces_of(maker.map(), look.highlighted());
        tool.lap("read the folder");
        const auto device = tool.open_device();
        series.report(write_tiles(folder, maker, pyramid, *device, options, [&] { series.settle_warnings(); }));
        write_tile_page(folder, maker, pyramid, tool.storage());
        tool.targets = {(folder.path() / tile_page_name).string()};
        tool.lap("draw and write the tiles");
    });
}
