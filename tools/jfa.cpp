#include "common/tool.hpp"
#include "mapbake/bake/textures.hpp"
#include "mapbake/compute/choose_device.hpp"
#include "mapbake/core/limits.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool(
        "jfa", "Makes a distance field: each pixel's distance to the nearest other province or region.",
        {"mapbake jfa out/lookup.png -o out/field-province.png --wrap",
         "mapbake jfa out/lookup.png --regions out/regionmap.png -o out/field-region.png --radius 64 --bits 16"});
    std::string lookup_path;
    std::string regions_path;
    std::string method = "exact";
    std::string bits = "8";
    FieldOptions options;
    tool.text("LOOKUP", "", lookup_path, "A lookup.png, or any image whose colours are labels", tools::required);
    tool.add_output("FILE", "The grey PNG to write");
    tool.text("--regions", "FILE", regions_path, "A regionmap.png: measure to other regions, not provinces");
    tool.integer("--radius", "R", options.radius, 1, limits::field_radius,
                 "The distance that is white, in pixels (default: 32)");
    tool.flag("--wrap", options.wrap, "Join the left and right sides");
    tool.choice("--method", {"exact", "jfa"}, method, "Exact (default, and faster), or by jump flooding");
    tool.choice("--bits", {"8", "16"}, bits, "The depth of the PNG (default: 8)");
    tool.add_device();
    tool.add_compression();
    return tool.run(argc, argv, [&] {
        options.method = method == "exact" ? FieldMethod::exact : FieldMethod::jump_flood;
        options.format = bits == "8" ? PixelFormat::gray8 : PixelFormat::gray16;
        const FieldKind kind = regions_path.empty() ? FieldKind::province : FieldKind::region;
        RunImage labels = load_lookup(lookup_path).ids;
        if (kind == FieldKind::region) labels = region_labels(labels, load_regions(regions_path, labels));
        tool.lap("read the lookup");
        const auto device = tool.announce(choose_device(tool.device_choice(), estimate_field_seconds(labels, options)));
        write_png(tool.output, distance_field(labels, options, *device),
                  {tool.compression(), field_notes(labels, kind, options)});
        tool.lap("compute and write the field");
    });
}
