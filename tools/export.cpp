#include <fmt/core.h>

#include <algorithm>

#include "common/engine_options.hpp"
#include "common/look_options.hpp"
#include "common/vector_options.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/export/geo.hpp"
#include "mapbake/export/gltf.hpp"
#include "mapbake/export/graph_json.hpp"
#include "mapbake/export/svg.hpp"

namespace {

void refuse_outside_svg(const mapbake::tools::Tool& tool, std::string_view format) {
    for (const std::string option :
         {"--scale", "--width", "--zoom", "--crop", "--focus", "--highlight", "--no-legend", "--transparent-sea"}) {
        if (format != "svg" && tool.was_given(option)) throw mapbake::UsageError(option + " is for SVG");
    }
}

}  // namespace

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool(
        "export", "Writes the map as SVG, GeoJSON, TopoJSON, glTF, a graph, a WebGL page, or a game engine's assets.",
        {"mapbake export out -o map.svg --tolerance 1.5", "mapbake export out -o countries.geojson --regions",
         "mapbake export out -o france.svg --focus FRA --highlight FRA", "mapbake export out -o map.glb",
         "mapbake export out -o graph.json", "mapbake export out -o preview.html",
         "mapbake export out --engine godot -o game/map --max-texture 4096"});
    const std::vector<std::string> formats{"svg", "geojson", "topojson", "glb", "json", "html"};
    std::string format;
    bool by_region = false;
    double ribbon_width = 1;
    double zoom = 1;
    tools::VectorOptions vector(tool, tools::retrace_help);
    tool.add_output("FILE", "Ending in .svg, .geojson, .topojson, .glb, .html, or .json for the graph; or a folder");
    tool.choice("--format", formats, format, "The format, if the file's name does not say it");
    tool.flag("--regions", by_region, "GeoJSON and TopoJSON: one feature for each region, not each province");
    tool.number("--ribbon-width", "PX", ribbon_width, 0.01, Style::widest_line,
                "glTF: the width of the borders (default: 1)");
    tools::EngineOptions engines(tool);
    tools::FrameOptions frame(tool);
    tool.number("--zoom", "X", zoom, View::least_scale, View::greatest_scale,
                "Lay out an SVG's small text as for a picture X times its size (default: 1)");
    tools::LookOptions look(tool);
    return tool.run(argc, argv, [&] {
        if (format.empty()) format = to_lower(trim(Path(tool.output).extension().string(), "."));
        refuse_outside_svg(tool, format);
        if (engines.export_if_asked(vector.folder(), format)) return;
        if (std::ranges::find(formats, format) == formats.end()) {
            throw UsageError(fmt::format("'{}' must end in .{}; or give --format", tool.output, join(formats, ", .")));
        }
        if (by_region && format != "geojson" && format != "topojson")
            throw UsageError("--regions is for GeoJSON and TopoJSON");
        frame.check();
        Style style = look.style();
        if (format != "svg")
            style.rivers.enabled = style.relief.enabled = style.terrain.enabled = style.water.enabled = false;
        const MapParts parts = load_map_parts(vector.folder(), style, vector.tolerance(), true, tool.storage());
        const Lookup& lookup = parts.textures.lookup;
        const MapData map(parts.borders, parts.world, parts.textures.palette, parts.textures.mode);
        tool.lap("read the folder");
        OutputFile& file = tool.open_output();
        const Features features = by_region ? Features::regions : Features::provinces;
        if (format == "geojson") write_geojson(file, map, features);
        if (format == "topojson") write_topojson(file, map, features);
        if (format == "glb") write_glb(file, map, style, ribbon_width);
        if (format == "svg" || format == "json") {
            provinces_of(map, look.highlighted());
            SceneMaker maker(parts, style, look.highlighted(), tool.diagnostics, tool.storage());
            TextLayout layout = frame.layout(lookup, provinces_of(map, frame.focus()));
            layout.can_zoom = true;
            layout.zoom = zoom;
            if (format == "svg") {
                maker.add_text(layout);
                write_svg(file, maker.map(), maker.scene(), layout.view);
            } else {
                write_map_graph(file, map, lookup.ids,
                                style.names.enabled ? maker.place_names(0) : std::vector<PlacedName>());
            }
        }
        tool.lap("write the file");
    });
}
