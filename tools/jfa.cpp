#include "common/field_options.hpp"
#include "mapbake/folder/current_borders.hpp"
#include "mapbake/folder/map_parts.hpp"
#include "mapbake/folder/texture_files.hpp"
#include "mapbake/formats/borders_json.hpp"
#include "mapbake/render/curve_field.hpp"

namespace {
using namespace mapbake;

Borders load_borders_of(const Lookup& lookup, const std::string& path, bool must_wrap, Storage& storage) {
    Borders borders = load_borders(path, storage);
    if (!belong_together(borders, lookup))
        throw InputError({path}, "these are another lookup's borders: run 'mapbake trace' again");
    if (must_wrap && !borders.wrap)
        throw InputError({path}, "these borders do not wrap: bake with --wrap, and trace again");
    return borders;
}

}  // namespace

int main(int argc, char** argv) {
    tools::Tool tool(
        "jfa", "Makes a distance field: each pixel's distance to the nearest other province or region.",
        {"mapbake jfa out/lookup.png -o out/field-province.png --wrap",
         "mapbake jfa out/lookup.png --regions out/regionmap.png -o out/field-region.png --radius 64 --bits 16",
         "mapbake jfa out/lookup.png --borders out/borders.json --scale 2 -o smooth-field.png"});
    std::string lookup_path;
    std::string regions_path;
    std::string borders_path;
    double scale = 1;
    bool wraps = false;
    bool wraps_as_lookup = false;
    tool.text("LOOKUP", "", lookup_path, "A lookup.png, or any image whose colours are labels", tools::required);
    tool.add_png_output("The grey PNG to write");
    tool.add_no_clobber();
    tool.text("--regions", "FILE", regions_path, "A regionmap.png: measure to other regions, not provinces");
    tools::FieldSettings field(tool);
    tool.flag("--wrap", wraps, "Join the left and right sides");
    tool.flag("--auto-wrap", wraps_as_lookup, "Join them if the lookup was made from a world that wraps");
    tool.text("--borders", "FILE", borders_path, "A borders.json: measure to its curves, not to pixels");
    tool.number("--scale", "X", scale, View::least_scale, View::greatest_scale,
                "With --borders: the field's size beside the lookup's (default: 1)");
    tool.add_device();
    tool.add_compression();
    return tool.run(argc, argv, [&] {
        FieldOptions options = field.options();
        if (borders_path.empty() && tool.was_given("--scale")) throw UsageError("--scale needs --borders");
        if (!borders_path.empty() && options.method != FieldMethod::exact)
            throw UsageError("--borders has only the exact method");
        const bool by_region = !regions_path.empty();
        const Lookup lookup = load_lookup(lookup_path, tool.storage());
        options.wrap = wraps || (wraps_as_lookup && lookup.wrap);
        const Palette palette = by_region ? load_regions(regions_path, lookup.ids, tool.storage()) : Palette();
        const RunImage regions = by_region ? region_labels(lookup.ids, palette) : RunImage();
        const RunImage& labels = by_region ? regions : lookup.ids;
        tool.lap("read the lookup");
        if (borders_path.empty()) {
            const auto device = tool.open_device(field_gpu_saving(labels, options));
            const ImageNotes notes = field_notes(labels, by_region ? FieldKind::region : FieldKind::province, options);
            write_png(tool.open_output(), distance_field(labels, options, *device), {tool.compression(), notes});
        } else {
            const Borders borders = load_borders_of(lookup, borders_path, options.wrap, tool.storage());
            options.wrap = borders.wrap;
            const View view =
                make_view(borders.width, borders.height, borders.wrap, whole_map(borders.width, borders.height), scale);
            const auto device = tool.open_device(render_gpu_saving(view));
            const auto label_of = [&](std::uint32_t id) { return by_region ? palette[id].region_label() : id; };
            const ImageNotes notes =
                field_notes(labels, by_region ? FieldKind::region_curves : FieldKind::province_curves, options);
            write_png(tool.open_output(), curve_field(borders, label_of, view, options, *device),
                      {tool.compression(), notes});
        }
        tool.lap("compute and write the field");
    });
}
