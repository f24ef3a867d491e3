// Times the library's distance field alone, from labels in memory to pixels in memory. Prints the best of some runs,
// in seconds: starting from runs, as the library holds labels, and then from one label a pixel, as OpenCV does.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <limits>

#include "common/tool.hpp"
#include "mapbake/bake/textures.hpp"
#include "mapbake/compute/choose_device.hpp"
#include "mapbake/core/limits.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("field-timer", "Times the distance field without its files.",
                     {"mapbake-field-timer out/lookup.png"});
    std::string path;
    FieldOptions options;
    tool.text("LOOKUP", "", path, "A lookup.png", tools::required);
    tool.integer("--radius", "R", options.radius, 1, limits::field_radius, "The field's radius");
    tool.add_device();
    return tool.run(argc, argv, [&] {
        const RunImage labels = load_lookup(path).ids;
        const bool fits_16_bits = std::ranges::max(labels.runs(), {}, &Run::value).value < 65536;
        Image pixels = to_image(to_picture(labels, fits_16_bits ? PixelFormat::gray16 : PixelFormat::rgb8));
        const auto device = choose_device(tool.device_choice(), field_gpu_saving(labels, options));
        const auto best_of = [](const auto& work) {
            double best = std::numeric_limits<double>::infinity();
            for (int run = 0; run < 9; ++run) {
                const auto start = std::chrono::steady_clock::now();
                work();
                best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
            }
            return best;
        };
        // The peer is given its output array too.
        Image field({labels.width(), labels.height(), options.format});
        const double from_runs = best_of([&] { paint_into(field, distance_field(labels, options, *device)); });
        const double from_pixels =
            best_of([&] { paint_into(field, distance_field(read_runs(pixels), options, *device)); });
        fmt::print("{} {}\n", from_runs, from_pixels);
    });
}
