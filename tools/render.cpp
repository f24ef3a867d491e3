#include "mapbake/render/render.hpp"

#include "common/look_options.hpp"
#include "common/vector_options.hpp"
#include "mapbake/io/png_writer.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("render",
                     "Draws the finished map from its curves, sharp at any scale. It traces them first if it has to.",
                     {"mapbake render out -o map@4x.png --scale 4 --style atlas",
                      "mapbake render out -o coast.png --crop 1100,200,200,150 --width 1600",
                      "mapbake render out -o locator.png --focus FRA --highlight FRA --width 800"});
    tools::VectorOptions vector(tool, tools::retrace_help);
    tool.add_png_output("The PNG to write");
    tools::FrameOptions frame(tool);
    tools::LookOptions look(tool);
    tool.add_device();
    tool.add_compression();
    return tool.run(argc, argv, [&] {
        frame.check();
        const Style style = look.style();
        const MapParts parts =
            load_map_parts(vector.folder(), style, vector.tolerance(),
                           has_text(style) || frame.has_focus() || !look.highlighted().empty(), tool.storage());
        OutputFile& file = tool.open_output();
        tool.lap("read the folder");
        SceneMaker maker(parts, style, look.highlighted(), tool.diagnostics, tool.storage());
        provinces_of(maker.map(), look.highlighted());
        const TextLayout layout = frame.layout(parts.textures.lookup, provinces_of(maker.map(), frame.focus()));
        tool.lap("make the scene");
        maker.add_text(layout);
        tool.lap("place the names");
        tool.settle_warnings();
        const auto device = tool.open_device(render_gpu_saving(layout.view));
        write_png(file, render(maker.scene(), layout.view, *device), {tool.compression()});
        tool.lap("draw and write the map");
    });
}
