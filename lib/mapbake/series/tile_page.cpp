#include "mapbake/series/tile_page.hpp"

#include <fmt/core.h>

#include "mapbake/export/svg_text.hpp"
#include "mapbake/scene/legend_rows.hpp"

namespace mapbake {
namespace {

constexpr std::array leaflet_files{"leaflet.js", "leaflet.css"};

constexpr std::string_view page_style = R"(
html, body, #map { height: 100%; margin: 0; }
.panel { position: absolute; z-index: 1000; font: 14px/1.5 Georgia, serif; }
#places { top: 10px; right: 10px; max-width: 50%; padding: 4px; }
#legend { bottom: 10px; left: 10px; max-height: 60%; overflow: auto; padding: 6px 12px; border-radius: 4px; }
#legend summary { text-transform: uppercase; cursor: pointer; }
#legend i { display: inline-block; width: 1.4em; height: 0.9em; margin-right: 0.5em; outline: 1px solid #0006; }
)";

constexpr std::string_view page_script = R"(
const { width, height, nativeZoom, maxZoom } = document.getElementById("map").dataset;
const map = L.map("map", { crs: L.CRS.Simple, maxZoom: +maxZoom + 1, maxBoundsViscosity: 0.8 });
const at = (x, y) => map.unproject([+x, +y], +nativeZoom);
const bounds = L.latLngBounds(at(0, 0), at(width, height));
// A dense screen gets the tiles of the next zoom, at half their size.
const dense = devicePixelRatio > 1 && maxZoom > 0 ? 1 : 0;
L.tileLayer("{z}/{x}/{y}.png", {
  bounds, noWrap: true, tileSize: 256 >> dense, zoomOffset: dense, maxNativeZoom: maxZoom - dense, maxZoom: +maxZoom + 1,
}).addTo(map);
map.setMaxBounds(bounds.pad(0.5));

// The address keeps the place, as #zoom/x/y in pixels of the province image.
const [zoom, x, y] = location.hash.slice(1).split("/").map(parseFloat);
if (Number.isFinite(zoom + x + y)) map.setView(at(x, y), zoom);
else map.fitBounds(bounds);
map.on("moveend", () => {
  const center = map.project(map.getCenter(), +nativeZoom).round();
  history.replaceState(null, "", `#${map.getZoom()}/${center.x}/${center.y}`);
});
document.getElementById("places")?.addEventListener("change", (event) => {
  const [left, top, right, bottom] = event.target.value.split(" ");
  if (bottom) map.fitBounds(L.latLngBounds(at(left, top), at(right, bottom)).pad(0.3), { maxZoom: +maxZoom });
});
)";

std::string places_list(SceneMaker& maker) {
    constexpr std::size_t most_places = 5000;
    const auto largest = maker.territories().largest_parts();
    if (largest.empty() || largest.size() > most_places) return {};
    std::multimap<std::string, Box> places;
    for (const auto& [region, part] : largest) places.emplace(display_name(maker.map().region(region).name), part->box);
    std::string html = R"(<select id="places" class="panel" aria-label="Go to"><option value="">Go to…</option>)";
    for (const auto& [name, box] : places)
        html += fmt::format("\n<option value=\"{} {} {} {}\">{}</option>", box.left, box.top, box.right, box.bottom,
                            svg::escaped(name));
    return html + "</select>\n";
}

std::string legend_list(SceneMaker& maker, const Box& frame) {
    const Legend& look = maker.scene().style.legend;
    const LegendRows legend = maker.legend_rows(frame);
    if (!look.enabled || legend.size() == 0) return {};
    std::string html = fmt::format(
        R"(<details id="legend" class="panel" style="color: {}; background: {}" open><summary>{}</summary>)",
        to_hex(look.color), to_hex(look.background), svg::escaped(legend.title()));
    for (const auto& [color, text] : legend.rows(1000)) {
        html += fmt::format("\n<div>{}{}</div>",
                            color ? fmt::format(R"(<i style="background: {}"></i>)", to_hex(*color)) : "",
                            svg::escaped(text));
    }
    return html + "</details>\n";
}

}  // namespace

void check_tile_page(OutputFolder& folder) {
    folder.check(tile_page_name);
    for (const char* name : leaflet_files) folder.check(name);
}

void write_tile_page(OutputFolder& folder, SceneMaker& maker, const Pyramid& pyramid, Storage& storage) {
    const auto& date = maker.map().world.date;
    const Fills& fills = maker.scene().style.fill;
    folder.write(tile_page_name,
                 fmt::format(R"({}
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Map{}</title>
<link rel="icon" href="0/0/0.png">
<link rel="stylesheet" href="leaflet.css">
<style>{}</style>
<div id="map" style="background: {}" data-width="{}" data-height="{}" data-native-zoom="{}" data-max-zoom="{}"></div>
{}{}<script src="leaflet.js"></script>
<script>{}</script>
</html>
)",
                             tile_page_start, date ? " of " + to_string(*date) : "", page_style,
                             to_hex(fills.transparent_sea ? Rgb{255, 255, 255} : fills.sea), pyramid.width,
                             pyramid.height, pyramid.native_zoom, pyramid.max_zoom, places_list(maker),
                             legend_list(maker, pyramid.view(pyramid.native_zoom).box()), page_script));
    for (const char* name : leaflet_files) folder.write(name, storage.read(Path(MAPBAKE_LEAFLET) / name));
}

}  // namespace mapbake
