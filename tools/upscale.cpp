#include "mapbake/raster/upscale.hpp"

#include "common/tool.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/png_writer.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("upscale", "Enlarges a picture, and turns its staircases into smooth edges.",
                     {"mapbake upscale out/map.png -o out/map@4x.png --scale 4",
                      "mapbake upscale out/lookup.png -o lookup@2x.png --scale 2 --ids"});
    std::string image_path;
    UpscaleOptions options;
    tool.text("IMAGE", "", image_path, "A PNG or BMP, with or without alpha", tools::required);
    tool.add_png_output("The PNG to write");
    tool.add_no_clobber();
    tool.integer("--scale", "N", options.scale, 2, UpscaleOptions::max_scale, "From 2 (default) to 8");
    tool.flag("--ids", options.keeps_ids, "The image is a lookup texture: blend nothing, and lose no id");
    tool.add_device();
    tool.add_compression();
    return tool.run(argc, argv, [&] {
        ImageFile image(image_path, tool.storage());
        const auto device = tool.open_device();
        PngOptions png{tool.compression()};
        if (const std::string_view wrap = note(image.notes(), "wrap"); options.keeps_ids && !wrap.empty())
            png.notes.emplace("wrap", wrap);
        write_png(tool.open_output(), upscale(image, options, *device), png);
        tool.lap("read, enlarge and write");
    });
}
