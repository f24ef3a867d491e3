#include "mapbake/raster/composite.hpp"

#include "common/tool.hpp"
#include "mapbake/folder/bake_folder.hpp"
#include "mapbake/textures/source_images.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("composite", "Draws the political map from a bake folder's textures and distance fields.",
                     {"mapbake composite out -o out/map.png",
                      "mapbake composite out -o night.png --style samples/styles/night.toml"});
    std::string path;
    bool is_dry_run = false;
    tool.text("DIR", "", path, "A bake folder, after 'lookup' and 'jfa'", tools::required);
    tool.add_png_output("The PNG to write");
    tool.add_no_clobber();
    tool.flag("--dry-run", is_dry_run, "Only check that the style can be read and the device opened");
    tool.add_style();
    tool.add_device();
    tool.add_compression();
    return tool.run(argc, argv, [&] {
        const Style style = tool.load_style();
        if (is_dry_run) return static_cast<void>(tool.open_device());
        const BakeFolder folder(path, tool.storage());
        const auto [ids, wrap] = folder.lookup();
        const Palette palette = folder.palette(ids, style.fill);
        FieldFile provinces = folder.province_field(ids);
        FieldFile regions = folder.region_field(ids, palette);
        tool.lap("read the lookup");
        const auto device = tool.open_device();
        const Palette shown = shown_palette(ids, wrap, palette, folder.noted_mode(), style);
        CompositeInputs inputs{ids,
                               shown,
                               {regions.image, regions.radius, regions.is_to_curves},
                               {provinces.image, provinces.radius, provinces.is_to_curves},
                               regions.wrap,
                               load_ground(style, style.relief.enabled ? folder.heights(ids) : Path(), ids.width(),
                                           ids.height(), regions.wrap, tool.storage())};
        write_png(tool.open_output(), composite(std::move(inputs), style, *device), {tool.compression()});
        tool.lap("draw and write the map");
    });
}
