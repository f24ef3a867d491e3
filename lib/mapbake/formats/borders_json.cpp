#include "mapbake/formats/borders_json.hpp"

#include <algorithm>
#include <charconv>

#include "mapbake/core/hash.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/io/json_reader.hpp"
#include "mapbake/io/json_writer.hpp"
#include "mapbake/vector/trace.hpp"

namespace mapbake {
namespace {

constexpr int borders_format = 1;

void write_arc(JsonWriter& json, const Borders& borders, int index) {
    const Arc& arc = borders.arcs[index];
    json.begin_object().key("from").integer(arc.from).key("to").integer(arc.to).key("left").integer(arc.left).key(
        "right");
    arc.right == outside ? json.raw("null") : json.integer(arc.right);
    if (arc.across != outside) json.key("across").integer(arc.across);
    json.key("curves").begin_array();
    borders.for_each_curve(index, [&](Point start, const Curve& curve) {
        const Point first = curve.first_handle - start;
        const Point second = curve.second_handle - start;
        const Point end = curve.end - start;
        const std::array numbers{first.x, first.y, second.x, second.y, end.x, end.y};
        json.integers(std::span(numbers).last(curve.is_line() ? 2 : 6));
    });
    json.end_array().end_object();
}

void write_face(JsonWriter& json, const Face& face) {
    json.begin_object().key("id").integer(face.id).key("rings").begin_array();
    for (const Ring& ring : face.rings) json.integers(ring);
    json.end_array().end_object();
}

class BordersParser {
public:
    Borders parse(const JsonFile& file) {
        const JsonValue& root = file.root();
        check_format_version(root, borders_format);
        borders_.width = static_cast<int>(root["width"].integer(1, limits::image_side));
        borders_.height = static_cast<int>(root["height"].integer(1, limits::image_side));
        borders_.wrap = root["wrap_x"].boolean();
        borders_.tolerance = std::clamp(root["tolerance"].number(), 0.0, TraceOptions::max_tolerance);
        const std::string_view source = root["source"].string();
        std::from_chars(source.data(), source.data() + source.size(), borders_.source, 16);
        root["junctions"].for_each_item([&](const JsonValue& item) {
            item.integers(numbers_, 0, farthest);
            if (numbers_.size() != 2) item.fail("must be two numbers");
            borders_.junctions.push_back({numbers_[0], numbers_[1]});
        });
        file.read_long_list([&](const JsonValue& items) { return read_arcs(items); },
                            [&](const Borders& part) { append_arcs(part); });
        if (borders_.arcs.empty()) root["arcs"].fail("is empty");
        sides_used_.resize(2 * borders_.arcs.size());
        root["faces"].for_each_item([&](const JsonValue& item) { read_face(item); });
        for (std::size_t arc = 0; arc < borders_.arcs.size(); ++arc) {
            const bool is_whole =
                sides_used_[2 * arc] && (sides_used_[2 * arc + 1] || borders_.arcs[arc].right == outside);
            if (!is_whole) root["faces"].fail("must use every arc once for each of its provinces");
        }
        if (borders_.faces.empty() || !std::ranges::is_sorted(borders_.faces, {}, &Face::id))
            root["faces"].fail("must be sorted by id, and not empty");
        return std::move(borders_);
    }

private:
    static constexpr int farthest = (limits::image_side + 1000) * units_per_pixel;

    static std::uint32_t province(const std::optional<JsonValue>& value) {
        return value ? static_cast<std::uint32_t>(value->integer(0, limits::province_id)) : outside;
    }

    void read_arc(const JsonValue& item, std::vector<int>& numbers, Borders& part) const {
        const auto junction = [&](std::string_view key) {
            return static_cast<int>(item[key].integer(0, std::ssize(borders_.junctions) - 1));
        };
        const Arc arc{junction("from"), junction("to"), province(item["left"]), province(item.find("right")),
                      province(item.find("across"))};
        Point at = borders_.junctions[arc.from];
        item["curves"].for_each_item([&](const JsonValue& curve) {
            curve.integers(numbers, -farthest, farthest);
            if (numbers.size() != 2 && numbers.size() != 6)
                curve.fail("must be two numbers for a line, or six for a curve");
            const auto point = [&](std::size_t i) { return at + Point{numbers[i], numbers[i + 1]}; };
            at = part.curves
                     .emplace_back(numbers.size() == 2 ? Curve::line_to(point(0)) : Curve{point(0), point(2), point(4)})
                     .end;
            if (std::min(at.x, at.y) < 0 || at.x > borders_.width * units_per_pixel ||
                at.y > borders_.height * units_per_pixel)
                curve.fail("leaves the map");
        });
        if (at != borders_.junctions[arc.to] || part.curves.size() == part.first_curves.back())
            item.fail("does not end at its junction");
        part.arcs.push_back(arc);
        part.first_curves.push_back(part.curves.size());
    }

    /// Gives only arcs and their curves.
    [[nodiscard]] Borders read_arcs(const JsonValue& items) const {
        Borders part;
        std::vector<int> numbers;
        items.for_each_item([&](const JsonValue& item) { read_arc(item, numbers, part); });
        return part;
    }

    void append_arcs(const Borders& part) {
        for (const std::size_t end : std::span(part.first_curves).subspan(1))
            borders_.first_curves.push_back(borders_.curves.size() + end);
        borders_.arcs.insert(borders_.arcs.end(), part.arcs.begin(), part.arcs.end());
        borders_.curves.insert(borders_.curves.end(), part.curves.begin(), part.curves.end());
    }

    void read_face(const JsonValue& item) {
        Face& face = borders_.faces.emplace_back(Face{province(item["id"])});
        const int count = static_cast<int>(borders_.arcs.size());
        item["rings"].for_each_item([&](const JsonValue& refs) {
            Ring& ring = face.rings.emplace_back();
            refs.integers(ring, -count, count - 1);
            if (ring.empty()) refs.fail("is empty");
            ArcRef previous = ring.back();
            for (const ArcRef ref : ring) {
                const Arc& arc = borders_.arcs[index_of(ref)];
                auto is_used = sides_used_[2 * index_of(ref) + (ref < 0 ? 1 : 0)];
                if (is_used || (ref < 0 ? arc.right : arc.left) != face.id ||
                    borders_.start_of(ref) != borders_.start_of(~previous)) {
                    refs.fail("is not a ring round this province");
                }
                is_used = true;
                previous = ref;
            }
        });
        if (face.rings.empty()) item.fail("has no ring");
    }

    Borders borders_;
    std::vector<int> numbers_;
    std::vector<bool> sides_used_;
};

}  // namespace

void write_borders(OutputFile& file, const Borders& borders) {
    JsonWriter json(2);
    json.begin_object()
        .key("format")
        .integer(borders_format)
        .key("width")
        .integer(borders.width)
        .key("height")
        .integer(borders.height);
    json.key("wrap_x")
        .boolean(borders.wrap)
        .key("tolerance")
        .number(borders.tolerance)
        .key("source")
        .string(hash_to_string(borders.source));
    write_array(file, json.key("junctions"), borders.junctions.size(), [&](JsonWriter& item, std::size_t i) {
        item.integers(std::array{borders.junctions[i].x, borders.junctions[i].y});
    });
    write_array(file, json.key("arcs"), borders.arcs.size(),
                [&](JsonWriter& item, std::size_t i) { write_arc(item, borders, static_cast<int>(i)); });
    write_array(file, json.key("faces"), borders.faces.size(),
                [&](JsonWriter& item, std::size_t i) { write_face(item, borders.faces[i]); });
    file.write(json.end_object().take());
}

Borders load_borders(const Path& path, Storage& storage) {
    return BordersParser().parse(JsonFile(path, storage, "arcs"));
}

}  // namespace mapbake
