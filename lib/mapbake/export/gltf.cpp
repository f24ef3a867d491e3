#include "mapbake/export/gltf.hpp"

#include <cmath>
#include <deque>
#include <functional>
#include <tuple>
#include <utility>

#include "mapbake/core/error.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/export/meshes.hpp"
#include "mapbake/io/json_writer.hpp"
#include "mapbake/model/border_class.hpp"

namespace mapbake {
namespace {

// glTF's numbers for types and buffers.
constexpr int unsigned_short = 5123;
constexpr int unsigned_int = 5125;
constexpr int single_float = 5126;
constexpr int vertex_buffer = 34962;
constexpr int index_buffer = 34963;

/// glTF's colours are linear.
double linear(std::uint8_t channel) {
    const double value = channel / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

template <class T>
std::string_view bytes_of(std::span<const T> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

class GlbWriter {
public:
    GlbWriter() {
        for (JsonWriter* list : {&views_, &accessors_, &materials_}) list->begin_array();
    }

    /// Fills take their colours from `palette`, which must outlive this; ribbons, which have none, from their material.
    void add_primitive(JsonWriter& primitives, Primitive added, float elevation, const Palette* palette) {
        using Vertex = MeshPiece::Vertex;
        using Ids = std::array<std::uint32_t, 2>;
        const Primitive& mesh = primitives_.emplace_back(std::move(added));
        primitives.begin_object().key("attributes").begin_object().key("POSITION").integer(accessor_count_);
        JsonWriter& positions = begin_attribute(mesh, "VEC3", [elevation](const Vertex& v, Ids /*ids*/) {
            return std::array{v.position[0], elevation, v.position[1]};
        });
        for (const auto& [key, x, z] :
             {std::tuple("min", mesh.box.left, mesh.box.top), std::tuple("max", mesh.box.right, mesh.box.bottom)}) {
            positions.key(key).begin_array().number(static_cast<float>(x)).number(elevation);
            positions.number(static_cast<float>(z)).end_array();
        }
        positions.end_object();
        primitives.key("TEXCOORD_0").integer(accessor_count_);
        begin_attribute(mesh, "VEC2", [](const Vertex& v, Ids /*ids*/) { return v.uv; }).end_object();
        primitives.key("TEXCOORD_1").integer(accessor_count_);
        begin_attribute(mesh, "VEC2", [](const Vertex& /*vertex*/, Ids ids) {
            return std::array{static_cast<float>(ids[0]), static_cast<float>(ids[1])};
        }).end_object();
        if (palette != nullptr) {
            std::array<std::uint16_t, 256> levels{};
            for (std::size_t i = 0; i < levels.size(); ++i)
                levels.at(i) = static_cast<std::uint16_t>(std::lround(65535 * linear(static_cast<std::uint8_t>(i))));
            primitives.key("COLOR_0").integer(accessor_count_);
            begin_attribute(
                mesh, "VEC4",
                [palette, levels](const Vertex& /*vertex*/, Ids ids) {
                    const Rgb color = (*palette)[ids[0]].color;
                    return std::array<std::uint16_t, 4>{levels[color.r], levels[color.g], levels[color.b], 65535};
                })
                .key("normalized")
                .boolean(true)
                .end_object();
        }
        add_view<Triangle>(mesh, mesh.triangles, index_buffer, [](const MeshPiece& piece) {
            std::vector<Triangle> triangles = piece.triangles;
            for (Triangle& triangle : triangles) {
                for (std::uint32_t& corner : triangle) corner += piece.first;
            }
            return triangles;
        });
        begin_accessor(unsigned_int, 3 * mesh.triangles, "SCALAR").end_object();
        primitives.end_object()
            .key("indices")
            .integer(accessor_count_ - 1)
            .key("material")
            .integer(material_count_ - 1)
            .end_object();
    }

    /// For the primitive that is added next.
    void add_material(std::string_view name, Rgb color, double opacity) {
        materials_.begin_object()
            .key("name")
            .string(name)
            .key("pbrMetallicRoughness")
            .begin_object()
            .key("baseColorFactor")
            .begin_array();
        for (const std::uint8_t channel : {color.r, color.g, color.b})
            materials_.number(std::round(linear(channel) * 1e5) / 1e5);
        materials_.number(opacity).end_array().key("metallicFactor").integer(0).end_object();
        materials_.key("alphaMode")
            .string(opacity < 1 ? "BLEND" : "OPAQUE")
            .key("extensions")
            .raw(R"({"KHR_materials_unlit":{}})")
            .end_object();
        ++material_count_;
    }

    /// Each mesh is a name and its primitives, and gets a node of that name.
    void write(OutputFile& file, const std::vector<std::pair<std::string_view, std::string>>& meshes) {
        JsonWriter json;
        json.begin_object()
            .key("asset")
            .raw(R"({"version":"2.0","generator":"mapbake"})")
            .key("extensionsUsed")
            .raw(R"(["KHR_materials_unlit"])");
        json.key("scene")
            .integer(0)
            .key("scenes")
            .raw(meshes.size() == 1 ? R"([{"nodes":[0]}])" : R"([{"nodes":[0,1]}])")
            .key("nodes")
            .begin_array();
        for (std::size_t i = 0; i < meshes.size(); ++i)
            json.begin_object()
                .key("name")
                .string(meshes[i].first)
                .key("mesh")
                .integer(static_cast<int>(i))
                .end_object();
        json.end_array().key("meshes").begin_array();
        for (const auto& [name, primitives] : meshes)
            json.begin_object().key("name").string(name).key("primitives").raw(primitives).end_object();
        json.end_array()
            .key("materials")
            .raw(materials_.end_array().take())
            .key("accessors")
            .raw(accessors_.end_array().take());
        json.key("bufferViews")
            .raw(views_.end_array().take())
            .key("buffers")
            .begin_array()
            .begin_object()
            .key("byteLength")
            .integer(static_cast<std::int64_t>(binary_size_));
        std::string text = json.end_object().end_array().end_object().take();
        text.resize(round_up<std::size_t>(text.size(), 4), ' ');
        const std::size_t total = 28 + text.size() + binary_size_;
        if (total > UINT32_MAX)
            throw InputError({}, "the meshes are past the 4 GiB that a .glb file can hold", "meshes-too-large");
        const auto write_number = [&](std::size_t value) {
            file.write(bytes_of<std::uint32_t>(std::array{static_cast<std::uint32_t>(value)}));
        };
        file.write("glTF");
        for (const std::size_t value : {std::size_t{2}, total, text.size()}) write_number(value);
        file.write("JSON" + text);
        write_number(binary_size_);
        file.write(std::string_view("BIN\0", 4));
        for (const auto& write_view : view_writers_) write_view(file);
    }

private:
    /// `values_of` gives a piece's share of the `count` values. It is called when the file is written.
    template <class Value, class ValuesOf>
    void add_view(const Primitive& mesh, std::size_t count, int target, const ValuesOf& values_of) {
        const std::size_t bytes = count * sizeof(Value);
        views_.begin_object()
            .key("buffer")
            .integer(0)
            .key("byteOffset")
            .integer(static_cast<std::int64_t>(binary_size_));
        views_.key("byteLength").integer(static_cast<std::int64_t>(bytes)).key("target").integer(target).end_object();
        binary_size_ += bytes;
        view_writers_.emplace_back([&mesh, values_of](OutputFile& file) {
            parallel_pipeline(
                static_cast<int>(mesh.pieces.size()),
                [&](int piece, int /*worker*/) { return values_of(mesh.pieces[piece]); },
                [&](const std::vector<Value>& values) { file.write(bytes_of<Value>(values)); });
        });
    }

    /// For the view that was added last.
    JsonWriter& begin_accessor(int component, std::size_t count, std::string_view type) {
        accessors_.begin_object().key("bufferView").integer(accessor_count_++).key("componentType").integer(component);
        return accessors_.key("count").integer(static_cast<std::int64_t>(count)).key("type").string(type);
    }

    template <class Convert>
    JsonWriter& begin_attribute(const Primitive& mesh, std::string_view type, const Convert& convert) {
        using Value = decltype(convert({}, {}));
        add_view<Value>(mesh, mesh.vertices, vertex_buffer, [convert](const MeshPiece& piece) {
            std::vector<Value> values(piece.vertices.size());
            std::size_t at = 0;
            for (const auto& [end, ids] : piece.owners) {
                for (; at < end; ++at) values[at] = convert(piece.vertices[at], ids);
            }
            return values;
        });
        constexpr bool is_float = std::is_same_v<typename Value::value_type, float>;
        return begin_accessor(is_float ? single_float : unsigned_short, mesh.vertices, type);
    }

    std::deque<Primitive> primitives_;
    std::vector<std::function<void(OutputFile&)>> view_writers_;
    std::size_t binary_size_ = 0;
    JsonWriter views_;
    JsonWriter accessors_;
    JsonWriter materials_;
    int accessor_count_ = 0;
    int material_count_ = 0;
};

}  // namespace

void write_glb(OutputFile& file, const MapData& map, const Style& style, double ribbon_width) {
    const Borders& borders = map.borders;
    GlbWriter glb;
    std::vector<std::pair<std::string_view, std::string>> meshes;
    JsonWriter fills;
    Primitive faces(borders.faces.size(),
                    [&](Mesh& mesh, std::size_t face) { add_fill(mesh, borders, borders.faces[face]); });
    glb.add_material("fills", {255, 255, 255}, 1);
    glb.add_primitive(fills.begin_array(), std::move(faces), 0, &map.palette);
    meshes.emplace_back("provinces", fills.end_array().take());

    JsonWriter ribbons;
    ribbons.begin_array();
    for (const BorderClass border : all_border_classes) {
        std::vector<int> arcs;
        for (int arc = 0; std::cmp_less(arc, borders.arcs.size()); ++arc) {
            if (borders.arcs[arc].is_border() && class_of(borders.arcs[arc], map.palette) == border)
                arcs.push_back(arc);
        }
        Primitive strips(arcs.size(),
                         [&](Mesh& mesh, std::size_t i) { add_ribbon(mesh, borders, arcs[i], ribbon_width); });
        if (strips.triangles == 0) continue;
        const Line& line = line_of(border, style);
        glb.add_material(name_of(border), line.color, line.enabled ? line.opacity : 0);
        // Each class lies a little above the last, so that they do not flicker.
        glb.add_primitive(ribbons, std::move(strips), static_cast<float>(1 + static_cast<int>(border)) / 32, nullptr);
    }
    if (std::string primitives = ribbons.end_array().take(); primitives != "[]")
        meshes.emplace_back("borders", std::move(primitives));
    glb.write(file, meshes);
}

}  // namespace mapbake
