#include <fmt/core.h>

#include <algorithm>

#include "common/engine_options.hpp"
#include "common/vector_options.hpp"
#include "mapbake/bake/current_borders.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/export/geo.hpp"
#include "mapbake/export/gltf.hpp"
#include "mapbake/export/graph_json.hpp"
#include "mapbake/export/svg.hpp"
#include "mapbake/world/world_json.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool(
        "export", "Writes the map as SVG, GeoJSON, TopoJSON, glTF, a graph, a WebGL page, or a game engine's assets.",
        {"mapbake export out -o map.svg --tolerance 1.5", "mapbake export out -o countries.geojson --regions",
         "mapbake export out -o map.glb", "mapbake export out -o graph.json", "mapbake export out -o preview.html",
         "mapbake export out --engine godot -o game/map --max-texture 4096"});
    const std::vector<std::string> formats{"svg", "geojson", "topojson", "glb", "json", "html"};
    std::string format;
    bool by_region = false;
    double ribbon_width = 1;
    tools::VectorOptions vector(tool, tools::retrace_help);
    tool.add_output("FILE", "Ending in .svg, .geojson, .topojson, .glb, .html, or .json for the graph; or a folder");
    tool.choice("--format", formats, format, "The format, if the file's name does not say it");
    tool.flag("--regions", by_region, "GeoJSON and TopoJSON: one feature for each region, not each province");
    tool.number("--ribbon-width", "PX", ribbon_width, 0.01, Style::widest_line,
                "glTF: the width of the borders (default: 1)");
    tools::EngineOptions engines(tool);
    tool.add_style();
    return tool.run(argc, argv, [&] {
        if (format.empty()) format = to_lower(trim(Path(tool.output).extension().string(), "."));
        if (engines.export_if_asked(vector.folder(), format)) return;
        if (std::ranges::find(formats, format) == formats.end()) {
            throw UsageError(fmt::format("'{}' must end in .{}; or give --format", tool.output, join(formats, ", .")));
        }
        if (by_region && format != "geojson" && format != "topojson")
            throw UsageError("--regions is for GeoJSON and TopoJSON");
        const Path folder = vector.folder();
        tool.keep_textures(folder);
        tools::Tool::keep_inputs(tool.output, {folder / file_names::borders});
        const Style style = load_style(tool.style);
        const Lookup lookup = load_lookup(folder / file_names::lookup);
        const Palette palette = load_palette(folder, lookup.ids, style.fill);
        World world;
        Borders borders;
        parallel_for(2, [&](int task, int /*worker*/) {
            if (task == 0) world = load_world(folder / file_names::world);
            if (task == 1) borders = current_borders(folder, lookup, vector.tolerance());
        });
        const MapData map(borders, world, palette, baked_mode(folder, world, palette));
        tool.lap("read the folder");
        OutputFile file(tool.output);
        const Features features = by_region ? Features::regions : Features::provinces;
        if (format == "svg") write_svg(file, map, style);
        if (format == "geojson") write_geojson(file, map, features);
        if (format == "topojson") write_topojson(file, map, features);
        if (format == "glb") write_glb(file, map, style, ribbon_width);
        if (format == "json") write_map_graph(file, map, lookup.ids);
        file.commit();
        tool.lap("write the file");
    });
}
