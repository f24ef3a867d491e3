#include "mapbake/export/geo.hpp"

#include <algorithm>
#include <map>

#include "mapbake/export/attribute_fields.hpp"
#include "mapbake/io/json_writer.hpp"
#include "mapbake/vector/dissolve.hpp"

namespace mapbake {
namespace {

/// These write members into an object that is open.
void describe_province(JsonWriter& json, const MapData& map, std::uint32_t id) {
    const Province* known = map.province(id);
    json.key("id").integer(id).key("key").string_or_null(known != nullptr ? known->key : "");
    json.key("name").string_or_null(known != nullptr ? known->name : "");
    json.key("kind").string(name_of(map.palette[id].kind));
    json.key("owner").string_or_null(map.owner_of(id)).key("fill").string(to_hex(map.palette[id].color));
}

void describe_region(JsonWriter& json, const MapData& map, std::uint32_t id) {
    const auto [key, name] = map.region_of(id);
    json.key("id").integer(id).key("region").integer(map.palette[id].region);
    json.key("key").string_or_null(key).key("name").string_or_null(name);
    json.key("kind").string(name_of(map.palette[id].kind));
    json.key("owner").string_or_null(map.is_by_owner() ? key : "");
    json.key("fill").string(to_hex(map.palette[id].color));
}

void describe_country(JsonWriter& json, const MapData& map, std::uint32_t id) {
    const auto found = map.world.countries.find(map.region_of(id).key);
    const Category& country = found != map.world.countries.end() ? found->second : Category();
    json.key("overlord")
        .string_or_null(country.overlord)
        .key("subject_type")
        .string_or_null(country.subject_type)
        .key("capital");
    country.capital != 0 ? json.integer(country.capital) : json.raw("null");
}

/// The provinces of each region that are on the map, by the lowest id among them.
using RegionMembers = std::map<std::uint32_t, std::vector<const Province*>>;

/// The faces of whole regions. Each one's id is the lowest id of a province in its region.
std::vector<Face> region_faces(const MapData& map, RegionMembers& members) {
    // The key tells apart regions that share a number, and unclaimed pixels stay apart from unowned land.
    std::map<std::tuple<std::uint32_t, std::string_view, bool>, std::uint32_t> first_ids;
    const auto first_of = [&](std::uint32_t id) {
        return first_ids.try_emplace({map.palette[id].region_label(), map.region_of(id).key, id == 0}, id)
            .first->second;
    };
    for (const auto faces : group_by_id(map.borders.faces)) {
        auto& provinces = members[first_of(faces.front().id)];
        if (const Province* province = map.province(faces.front().id)) provinces.push_back(province);
    }
    return dissolve(map.borders, first_of);
}

using Shape = std::span<const Face>;

Point with_y_up(Point point, const Borders& borders) {
    return {point.x, borders.height * units_per_pixel - point.y};
}

class Shapes {
public:
    Shapes(const MapData& map, Features features)
        : map_(map),
          are_regions_(features == Features::regions),
          has_countries_(are_regions_ && map.is_by_owner()),
          attributes_(map.world, own_members()),
          regions_(are_regions_ ? region_faces(map, members_) : std::vector<Face>()),
          shapes_(group_by_id(are_regions_ ? regions_ : map.borders.faces)) {}

    [[nodiscard]] const std::vector<Shape>& all() const { return shapes_; }
    [[nodiscard]] std::string_view title() const { return are_regions_ ? "regions" : "provinces"; }

    void write_properties(JsonWriter& json, Shape shape) const {
        json.key("properties").begin_object();
        const std::uint32_t id = shape.front().id;
        (are_regions_ ? describe_region : describe_province)(json, map_, id);
        if (has_countries_) describe_country(json, map_, id);
        are_regions_ ? attributes_.write_shared(json, members_.at(id)) : attributes_.write(json, map_.province(id));
        json.end_object();
    }

private:
    [[nodiscard]] std::vector<std::string_view> own_members() const {
        if (has_countries_) return {"fill", "region", "overlord", "subject_type", "capital"};
        if (are_regions_) return {"fill", "region"};
        return {"fill"};
    }

    const MapData& map_;
    bool are_regions_;
    bool has_countries_;
    AttributeFields attributes_;
    RegionMembers members_;
    std::vector<Face> regions_;
    std::vector<Shape> shapes_;
};

template <class WriteRing>
void write_polygons(JsonWriter& json, Shape shape, std::string_view key, const WriteRing& write_ring) {
    const bool is_multiple = shape.size() > 1;
    json.key("type").string(is_multiple ? "MultiPolygon" : "Polygon").key(key);
    if (is_multiple) json.begin_array();
    for (const Face& face : shape) {
        json.begin_array();
        for (const Ring& ring : face.rings) write_ring(ring);
        json.end_array();
    }
    if (is_multiple) json.end_array();
}

void write_coordinates(JsonWriter& json, const Ring& ring, const Borders& borders) {
    std::vector<Point> points = borders.polygon(ring);
    for (Point& point : points) point = with_y_up(point, borders);
    json.points(points, 3);
}

}  // namespace

void write_geojson(OutputFile& file, const MapData& map, Features features) {
    const Shapes shapes(map, features);
    JsonWriter json(2);
    json.begin_object().key("type").string("FeatureCollection").key("features");
    write_array(file, json, shapes.all().size(), [&](JsonWriter& item, std::size_t index) {
        const Shape shape = shapes.all()[index];
        shapes.write_properties(item.begin_object().key("type").string("Feature"), shape);
        write_polygons(item.key("geometry").begin_object(), shape, "coordinates",
                       [&](const Ring& ring) { write_coordinates(item, ring, map.borders); });
        item.end_object().end_object();
    });
    file.write(json.end_object().take());
}

void write_topojson(OutputFile& file, const MapData& map, Features features) {
    const Shapes shapes(map, features);
    // Only the arcs in use are written, so they get new numbers.
    std::vector<int> used;
    std::vector<int> numbers(map.borders.arcs.size(), -1);
    const auto use = [&](ArcRef ref) {
        if (numbers[index_of(ref)] >= 0) return;
        numbers[index_of(ref)] = static_cast<int>(used.size());
        used.push_back(index_of(ref));
    };
    for (const Shape shape : shapes.all()) {
        for (const Face& face : shape) {
            for (const Ring& ring : face.rings) std::ranges::for_each(ring, use);
        }
    }
    JsonWriter json(4);
    json.begin_object()
        .key("type")
        .string("Topology")
        .key("transform")
        .raw(R"({"scale": [0.001, 0.001], "translate": [0, 0]})");
    json.key("objects")
        .begin_object()
        .key(shapes.title())
        .begin_object()
        .key("type")
        .string("GeometryCollection")
        .key("geometries");
    write_array(file, json, shapes.all().size(), [&](JsonWriter& item, std::size_t index) {
        const Shape shape = shapes.all()[index];
        shapes.write_properties(item.begin_object(), shape);
        write_polygons(item, shape, "arcs", [&](Ring ring) {
            for (ArcRef& ref : ring) ref = ref < 0 ? ~numbers[~ref] : numbers[ref];
            item.integers(ring);
        });
        item.end_object();
    });
    write_array(file, json.end_object().end_object().key("arcs"), used.size(),
                [&](JsonWriter& item, std::size_t index) {
                    item.begin_array();
                    Point previous;
                    for (const Point point : map.borders.polygon(used[index])) {
                        const Point step =
                            with_y_up(point, map.borders) - std::exchange(previous, with_y_up(point, map.borders));
                        item.integers(std::array{step.x, step.y});
                    }
                    item.end_array();
                });
    file.write(json.end_object().take());
}

}  // namespace mapbake
