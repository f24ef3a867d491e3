#include "mapbake/import/shapes/read_shapes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/text.hpp"
#include "mapbake/import/shapes/azgaar.hpp"
#include "mapbake/import/shapes/feature_reader.hpp"
#include "mapbake/import/shapes/foreign_formats.hpp"
#include "mapbake/import/shapes/topology.hpp"

namespace mapbake::shapes {
namespace {

/// Makes an array of objects that follow each other line by line, and keeps them in their lines.
std::string as_one_value(std::string text) {
    constexpr std::string_view blanks = " \t\r\n";
    constexpr char record_separator = '\x1E';
    const std::size_t start = text.size() - without_byte_order_mark(text).size();
    if (text[start] == record_separator) std::ranges::replace(text, record_separator, ' ');
    std::string list;
    std::size_t copied = start;
    for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at)) {
        const std::size_t before = text.find_last_not_of(blanks, at);
        at = text.find_first_not_of(blanks, at);
        // No string holds a line's end, so one value cannot have these two here.
        if (before == std::string::npos || at == std::string::npos || text[before] != '}' || text[at] != '{') continue;
        list.append(text, copied, before + 1 - copied) += ',';
        copied = before + 1;
    }
    if (list.empty()) return text;
    return '[' + std::move(list.append(text, copied)) + ']';
}

/// Whether the file's `crs` is one of the usual projections. Other planes show themselves by their range.
bool declares_plane(const JsonValue& root) {
    const auto crs = root.is_object() ? root.find("crs") : std::nullopt;
    if (!crs) return false;
    const std::string text = crs->text();
    const std::size_t end = text.find_last_of("0123456789") + 1;
    const std::size_t start = text.find_last_not_of("0123456789", end - 1) + 1;
    const std::int64_t code = parse_integer(text.substr(start, end - start)).value_or(0);
    return (code >= 2000 && code < 4000) || code >= 20000;
}

Layer read_geojson(const JsonFile& json, const Path& path, Omissions& omissions) {
    Layer layer{path.stem().string()};
    const auto read = [](const JsonValue& value) {
        auto reader = std::make_unique<FeatureReader>("coordinates", read_positions);
        reader->read(value);
        return reader;
    };
    const auto use = [&](const std::unique_ptr<FeatureReader>& reader) {
        std::ranges::move(reader->features, std::back_inserter(layer.features));
        omissions.append(reader->omissions);
    };
    if (json.long_list_size() > 0) {
        json.read_long_list(read, use);
    } else {
        use(read(json.root()));
    }
    return layer;
}

}  // namespace

ShapeFile read_shapes(const Path& path, Storage& storage, Diagnostics& diagnostics) {
    const JsonFile json(path.string(), as_one_value(storage.read(path)), "features");
    const JsonValue& root = json.root();
    ShapeFile file{json.name()};
    Omissions omissions;
    if (root.is_object() && root.find("geometryType")) ask_for_conversion(path, "Esri's JSON");
    if (is_azgaar_json(root)) {
        file.layers.push_back(read_azgaar_json(root));
        file.coordinates = Coordinates::y_down;
        file.counts_from_one = true;
    } else if (root.is_object() && root.find("objects")) {
        file.layers = read_topology(root, omissions);
        file.is_topology = true;
    } else if (root.is_array() || (root.is_object() && (root.find("type") || root.find("features")))) {
        file.layers.push_back(read_geojson(json, path, omissions));
    } else {
        root.fail("is neither GeoJSON nor TopoJSON: it has no \"type\"");
    }
    std::erase_if(file.layers, [](const Layer& layer) { return layer.features.empty(); });
    const std::vector<std::string> omitted = omissions.describe();
    if (file.layers.empty()) {
        throw InputError({file.name}, "the file has no polygons to make provinces of" +
                                          (omitted.empty() ? "" : ", only " + join(omitted, "; ")));
    }
    for (const std::string& what : omitted)
        diagnostics.warn("no-polygon", {file.name}, "only polygons become provinces, which leaves out " + what);
    if (is_azgaar_cell(file.layers[0].features[0])) {
        // Its degrees are its pixels, scaled: a projection would bend what its author drew.
        file.coordinates = Coordinates::y_up;
        file.counts_from_one = true;
    }
    if (declares_plane(root)) file.coordinates = Coordinates::y_up;
    return file;
}

}  // namespace mapbake::shapes
