#include "mapbake/raster/composite.hpp"

#include "common/tool.hpp"
#include "mapbake/compute/choose_device.hpp"
#include "mapbake/textures/source_images.hpp"
#include "mapbake/textures/textures.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("composite", "Draws the political map from a bake folder's textures and distance fields.",
                     {"mapbake composite out -o out/map.png",
                      "mapbake composite out -o night.png --style samples/styles/night.toml"});
    std::string folder;
    tool.text("DIR", "", folder, "A bake folder, after 'lookup' and 'jfa'", tools::required);
    tool.add_png_output("The PNG to write");
    tool.add_style();
    tool.add_device();
    tool.add_compression();
    return tool.run(argc, argv, [&] {
        tool.keep_textures(folder);
        const Style style = load_style(tool.style);
        const Lookup lookup = load_lookup(Path(folder) / file_names::lookup);
        const Palette palette = load_palette(folder, lookup.ids, style.fill);
        FieldFile provinces(Path(folder) / file_names::province_field, lookup.ids);
        FieldFile regions(Path(folder) / file_names::region_field, region_labels(lookup.ids, palette));
        tool.lap("read the lookup");
        const auto device = tool.announce(choose_device(tool.device_choice()));
        const Palette shown = styled_palette(folder, lookup, palette, style);
        CompositeInputs inputs{lookup.ids,
                               shown,
                               {regions.image, regions.radius, regions.is_to_curves},
                               {provinces.image, provinces.radius, provinces.is_to_curves},
                               regions.wrap,
                               load_ground(style, style.relief.enabled ? heights_in(folder, lookup.ids) : Path(),
                                           lookup.ids.width(), lookup.ids.height(), regions.wrap)};
        write_png(tool.output, composite(std::move(inputs), style, *device), {tool.compression()});
        tool.lap("draw and write the map");
    });
}
