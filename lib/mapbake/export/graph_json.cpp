#include "mapbake/export/graph_json.hpp"

#include <algorithm>
#include <map>

#include "mapbake/core/error.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/export/attribute_fields.hpp"
#include "mapbake/export/meshes.hpp"
#include "mapbake/formats/world_json.hpp"
#include "mapbake/graph/traced_graph.hpp"
#include "mapbake/raster/province_measures.hpp"
#include "mapbake/vector/dissolve.hpp"

namespace mapbake {
namespace {

/// The centre of the province's deepest pixel. Curves with a tolerance can leave that outside a thin province, which
/// then gets the middle of its largest triangle.
Vec find_anchor(const Borders& borders, std::span<const Face> faces, const ProvinceMeasures& measures) {
    const Vec deepest{measures.anchor_x + 0.5, measures.anchor_y + 0.5};
    const auto holds_it = [&](const Face& face) {
        return std::ranges::count_if(face.rings, [&](const Ring& ring) {
                   return encloses(borders.polygon(ring), to_point(deepest));
               }) == 1;
    };
    if (borders.tolerance == 0 || std::ranges::any_of(faces, holds_it)) return deepest;
    Mesh mesh;
    for (const Face& face : faces) add_fill(mesh, borders, face);
    if (mesh.triangles.empty()) return deepest;
    const auto corner = [&](const Triangle& triangle, int i) { return mesh.vertices[triangle.at(i)].position; };
    const Triangle largest = std::ranges::max(mesh.triangles, {}, [&](const Triangle& t) {
        return cross(corner(t, 2) - corner(t, 0), corner(t, 1) - corner(t, 0));
    });
    return (corner(largest, 0) + corner(largest, 1) + corner(largest, 2)) * (1.0 / 3);
}

void write_shared_borders(JsonWriter& json, const Graph& graph, const Cell& cell) {
    std::map<std::uint32_t, double> lengths;
    for (const int index : cell.roads) {
        const Road& road = graph.roads[index];
        lengths[road.cells[road.cells[0] == cell.id ? 1 : 0]] += road.length;
    }
    json.key("borders").begin_array();
    for (const auto& [id, length] : lengths)
        json.begin_object().key("id").integer(id).key("length").number(to_thousandths(length)).end_object();
    json.end_array();
}

void write_labels(JsonWriter& json, const MapData& map, std::span<const PlacedName> names) {
    constexpr int steps = 16;
    json.key("labels").begin_array();
    for (const auto& [region, text, curve] : names) {
        const auto [key, name] = map.region(region);
        json.begin_object().key("key").string(key).key("name").string(name).key("size").number(
            to_thousandths(curve.size));
        json.key("spacing").number(to_thousandths(curve.spacing)).key("length").number(to_thousandths(curve.length));
        json.key("curve").begin_array();
        for (int step = 0; step <= steps; ++step)
            write_position(json, curve.at(curve.length * (1.0 * step / steps - 0.5)).origin);
        json.end_array().end_object();
    }
    json.end_array();
}

/// A board takes `resource` and `number` from any graph, so they must be what it expects.
AttributeFields fields_of_cells(const World& world) {
    std::vector<std::string_view> own{"center", "neighbors", "sites",   "roads", "area",
                                      "bbox",   "anchor",    "borders", "hex"};
    const Attribute* numbers = world.find_attribute("number");
    const auto is_roll = [](const std::string& value) {
        return value.empty() || (value.size() <= 3 && value[0] != '0' && leading_digits(value) == value);
    };
    if (numbers != nullptr && !(numbers->categories.empty() && std::ranges::all_of(numbers->values, is_roll)))
        own.emplace_back("number");
    AttributeFields attributes(world, own);
    for (AttributeFields::Field& field : attributes.fields)
        field.is_numeric = field.is_numeric && field.name != "resource";
    return attributes;
}

}  // namespace

void write_map_graph(OutputFile& file, const MapData& map, const RunImage& lookup, std::span<const PlacedName> names) {
    Graph graph;
    std::vector<ProvinceMeasures> measures;
    parallel_invoke({[&] { graph = traced_graph(map.borders); }, [&] { measures = measure_provinces(lookup); }});
    const auto shapes = group_by_id(map.borders.faces);
    if (!std::ranges::equal(measures, graph.cells, {}, &ProvinceMeasures::id, &Cell::id))
        throw InputError({}, "the borders are not those of the lookup: trace it again");
    for (std::size_t index = 0; index < graph.cells.size(); ++index) {
        graph.cells[index].kind = map.palette[measures[index].id].kind;
        graph.cells[index].center = find_anchor(map.borders, shapes[index], measures[index]);
    }
    JsonWriter json(2);
    json.begin_object()
        .key("format")
        .integer(1)
        .key("width")
        .integer(map.borders.width)
        .key("height")
        .integer(map.borders.height);
    json.key("wrap_x").boolean(map.borders.wrap);
    const AttributeFields attributes = fields_of_cells(map.world);
    write_graph(file, json, graph, [&](JsonWriter& item, std::size_t index) {
        const ProvinceMeasures& own = measures[index];
        const Province* province = map.province(own.id);
        item.key("key")
            .string_or_null(province != nullptr ? province->key : "")
            .key("name")
            .string_or_null(province != nullptr ? province->name : "");
        item.key("owner").string_or_null(map.owner_of(own.id)).key("area").integer(own.pixels);
        write_position(item.key("bbox").integers(std::array{own.left, own.top, own.right, own.bottom}).key("anchor"),
                       graph.cells[index].center);
        write_shared_borders(item, graph, graph.cells[index]);
        attributes.write(item, province);
    });
    json.key("straits").begin_array();
    const auto is_cell = [&](std::uint32_t id) { return std::ranges::binary_search(graph.cells, id, {}, &Cell::id); };
    for (const Strait& strait : map.world.straits) {
        if (!is_cell(strait.from) || !is_cell(strait.to)) continue;
        begin_strait(json, strait).key("through");
        (strait.through != 0 ? json.integer(strait.through) : json.raw("null")).end_object();
    }
    write_labels(json.end_array(), map, names);
    file.write(json.end_object().take());
}

}  // namespace mapbake
