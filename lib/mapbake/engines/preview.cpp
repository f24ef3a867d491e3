#include "mapbake/engines/preview.hpp"

#include "mapbake/engines/engine_sources.hpp"
#include "mapbake/engines/shader.hpp"
#include "mapbake/engines/templates.hpp"
#include "mapbake/io/base64.hpp"

namespace mapbake {
namespace {

/// `rows` as preview_drawing.js unpacks them.
std::string packed_band(std::vector<std::uint8_t>& rows, ImageShape shape, Compression compression) {
    const std::size_t pitch = shape.row_bytes();
    for (std::uint8_t* row = &*(rows.end() - static_cast<std::ptrdiff_t>(pitch)); row != rows.data(); row -= pitch)
        std::transform(row, row + pitch, row - pitch, row,
                       [](int own, int above) { return static_cast<std::uint8_t>(own - above); });
    std::vector<std::uint8_t> stream;
    deflate_piece(rows, shape.pixel_bytes(), compression, stream);
    stream.insert(stream.end(), {0x03, 0x00});  // an empty block that is marked as the last
    return base64_of(stream);
}

void pack_texture(JsonWriter& json, const Picture& picture, Compression compression) {
    const ImageShape shape = picture.shape;
    json.begin_object().key("width").integer(shape.width).key("height").integer(shape.height);
    json.key("channels").integer(shape.pixel_bytes()).key("bands").begin_array();
    std::vector<std::string> bands(picture.band_count());
    const auto pack = [&](int band, int /*worker*/, const auto& paint) {
        std::vector<std::uint8_t> bytes;
        bytes.reserve(shape.row_bytes() * picture.band(band).count());
        paint([&](const Rows& rows) {
            for (int i = 0; i < rows.count; ++i)
                bytes.insert(bytes.end(), rows.row(i), rows.row(i) + shape.row_bytes());
        });
        bands[band] = packed_band(bytes, shape, compression);
    };
    paint_bands(picture, pack, [&](int band) { json.string(std::exchange(bands[band], {})); });
    json.end_array().end_object();
}

/// JSON has `<` only in its strings, where an escape keeps a name from ending the script element.
std::string script_safe(std::string_view json) {
    std::string safe;
    for (const char c : json) c == '<' ? safe += "\\u003c" : safe += c;
    return safe;
}

}  // namespace

void write_preview(OutputFile& file, EngineMap& map, Compression compression) {
    JsonWriter textures(1);
    textures.begin_object();
    map.make_textures([&](std::string_view /*texture*/, const std::string& name, const Picture& picture) {
        pack_texture(textures.key(name), picture, compression);
    });
    const std::string description = script_safe(map.description());
    const std::string shader = map_shader(map, ShaderLanguage::glsl);
    const std::string packed = textures.end_object().take();
    for (const std::string_view piece :
         template_pieces("preview.html", {{"description", description},
                                          {"shader", shader},
                                          {"textures", packed},
                                          {"drawing", engine_source("preview_drawing.js")},
                                          {"controls", engine_source("preview_controls.js")}}))
        file.write(piece);
}

}  // namespace mapbake
