// Times the library's distance field alone, from labels in memory to pixels in memory, and prints its seconds.

#include <fmt/core.h>

#include "common/tool.hpp"
#include "mapbake/compute/choose_device.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/folder/map_parts.hpp"
#include "mapbake/raster/field.hpp"
#include "timing.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("field-timer", "Times the distance field without its files.",
                     {"mapbake-field-timer out/lookup.png"});
    std::string path;
    FieldOptions options;
    bool starts_from_pixels = false;
    tool.text("LOOKUP", "", path, "A lookup.png", tools::required);
    tool.integer("--radius", "R", options.radius, 1, limits::field_radius, "The field's radius");
    tool.flag("--from-pixels", starts_from_pixels,
              "Start from a label for each pixel, as OpenCV does, and not from runs");
    tool.add_device();
    return tool.run(argc, argv, [&] {
        const RunImage labels = load_lookup(path).ids;
        const bool fits_16_bits = labels.highest_value() < 65536;
        Image pixels = to_image(to_picture(labels, fits_16_bits ? PixelFormat::gray16 : PixelFormat::rgb8));
        const auto device = choose_device(tool.device_choice, field_gpu_saving(labels, options));
        // The peer is given its output array too.
        Image field({labels.width(), labels.height(), options.format});
        const auto paint = [&](const RunImage& runs) { paint_into(field, distance_field(runs, options, *device)); };
        fmt::print("{}\n", least_seconds(9, [&] { starts_from_pixels ? paint(read_runs(pixels)) : paint(labels); }));
    });
}
