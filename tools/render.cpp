#include "mapbake/render/render.hpp"

#include "common/vector_options.hpp"
#include "mapbake/bake/current_borders.hpp"
#include "mapbake/compute/choose_device.hpp"
#include "mapbake/core/limits.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("render", "Draws the map from its curves, sharp at any scale. It traces them first if it has to.",
                     {"mapbake render out -o map@4x.png --scale 4",
                      "mapbake render out -o coast.png --crop 1100,200,200,150 --width 1600"});
    double scale = 1;
    int width = 0;
    std::string crop_text;
    tools::VectorOptions vector(tool, tools::retrace_help);
    tool.add_png_output("The PNG to write");
    tool.number("--scale", "X", scale, View::least_scale, View::greatest_scale,
                "Output pixels for each source pixel (default: 1)");
    tool.integer("--width", "PX", width, 1, limits::output_side, "The picture's width, instead of a scale");
    tool.text("--crop", "X,Y,W,H", crop_text, "The part to draw, in source pixels");
    tool.add_style();
    tool.add_device();
    tool.add_compression();
    return tool.run(argc, argv, [&] {
        if (width > 0 && tool.was_given("--scale")) throw UsageError("give --scale or --width, not both");
        tool.keep_textures(vector.folder());
        const Style style = load_style(tool.style);
        const Lookup lookup = load_lookup(vector.folder() / file_names::lookup);
        const Crop crop =
            crop_text.empty() ? whole_map(lookup.ids.width(), lookup.ids.height()) : parse_crop(crop_text);
        const View view = make_view(lookup.ids.width(), lookup.ids.height(), lookup.wrap, crop,
                                    width > 0 ? width / crop.width : scale);
        const Palette palette = load_palette(vector.folder(), lookup.ids, style.fill);
        const Borders borders = current_borders(vector.folder(), lookup, vector.tolerance());
        tool.lap("read the folder");
        const auto device = tool.announce(choose_device(tool.device_choice(), render_gpu_saving(view)));
        write_png(tool.output, render(borders, palette, style, view, *device), {tool.compression()});
        tool.lap("draw and write the map");
    });
}
