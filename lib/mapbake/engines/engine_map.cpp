#include "mapbake/engines/engine_map.hpp"

#include <fmt/core.h>

#include "mapbake/compute/host_device.hpp"
#include "mapbake/core/error.hpp"
#include "mapbake/engines/engine_tables.hpp"
#include "mapbake/folder/current_borders.hpp"
#include "mapbake/io/json_writer.hpp"
#include "mapbake/render/curve_field.hpp"

namespace mapbake {
namespace {

int checked_max_side(int side) {
    if (side < EngineMap::least_max_side || side > EngineMap::greatest_max_side) {
        throw UsageError(fmt::format("the largest texture must be from {} to {} pixels a side",
                                     EngineMap::least_max_side, EngineMap::greatest_max_side));
    }
    return side;
}

void warn_of_ground(const Style& style, Diagnostics& diagnostics) {
    const auto is_used = [](const Texture& texture) { return texture.enabled && !texture.image.empty(); };
    for (const auto& [section, is_asked] : {std::pair{"terrain", is_used(style.terrain)},
                                            {"water", is_used(style.water)},
                                            {"relief", style.relief.enabled}}) {
        if (is_asked)
            diagnostics.warn("not-in-shaders", {}, fmt::format("the shader leaves out the style's [{}]", section));
    }
}

FieldSource source_of(FieldFile& field) {
    return {field.image, field.radius, field.is_to_curves};
}

std::string texture_file(std::string_view texture, std::string_view suffix = "") {
    return fmt::format("{}{}.png", texture, suffix);
}

/// One channel of a texture: a byte of each value of a field.
struct FieldByte {
    RowSource* field;
    int byte;
};

FieldByte last_byte_of(RowSource& field) {
    return {&field, field.shape().pixel_bytes() - 1};
}

/// One channel gives grey, and three give RGB. Engines cut 16-bit grey to 8, so such values take two channels.
Picture framed_fields(const std::vector<FieldByte>& channels, const Window& frame) {
    const ImageShape shape{frame.width(), frame.height(), static_cast<PixelFormat>(channels.size())};
    return picture_by_rows(shape, [channels, frame](int y, std::uint8_t* row) {
        for (const FieldByte& channel : channels) {
            const ImageShape whole = channel.field->shape();
            channel.field->visit({frame.top + y, frame.top + y + 1}, [&](int /*y*/, const std::uint8_t* values) {
                frame.for_each_part(whole.width, [&](const Window& part, int offset) {
                    const std::uint8_t* from = values + part.left * whole.pixel_bytes() + channel.byte;
                    if (channels.size() == 1) {
                        std::copy_n(from, part.width(), row + offset);
                        return;
                    }
                    for (int x = 0; x < part.width(); ++x) row[3 * (offset + x)] = from[x * whole.pixel_bytes()];
                });
            });
            ++row;
        }
    });
}

void describe_tile(JsonWriter& json, const TextureTile& tile) {
    const auto box = [](const Window& it) { return std::array{it.left, it.top, it.width(), it.height()}; };
    json.begin_object().key("suffix").string(tile.suffix);
    json.key("area").integers(box(tile.area)).key("frame").integers(box(tile.frame));
    json.key("textures").begin_object();
    for (const auto texture : engine_tile_textures)
        json.key(uniform_name(texture)).string(texture_file(texture, tile.suffix));
    json.end_object().end_object();
}

}  // namespace

std::vector<std::string_view> engine_textures() {
    std::vector<std::string_view> all(engine_tables.begin(), engine_tables.end());
    all.insert(all.end(), engine_tile_textures.begin(), engine_tile_textures.end());
    return all;
}

std::string uniform_name(std::string_view texture) {
    std::string name(texture);
    std::ranges::replace(name, '-', '_');
    return name;
}

EngineMap::EngineMap(const BakeFolder& folder, const Style& style, int max_side, Diagnostics& diagnostics)
    : lookup_(folder.lookup()),
      palette_(folder.palette(lookup_.ids, style.fill)),
      world_(folder.world()),
      mode_(folder.checked_mode(world_, palette_)),
      province_field_(folder.province_field(lookup_.ids)),
      region_field_(folder.region_field(lookup_.ids, palette_)),
      plan_(style, source_of(region_field_), source_of(province_field_), id_count(), checked_max_side(max_side)),
      tiles_(split_textures(lookup_.ids.width(), lookup_.ids.height(), wraps(), max_side, plan_.apron)),
      region_colors_(usual_region_colors(palette_, style.fill.unowned)) {
    warn_of_ground(style, diagnostics);
    palette_ = shown_palette(lookup_.ids, lookup_.wrap, palette_, folder.noted_mode(), style);
    // The fields say whether the map wraps, as they do for `composite`. The shader needs curves that leave every pixel
    // in its own province.
    lookup_.wrap = wraps();
    borders_ = current_borders(folder.borders(), lookup_, 0.0);
}

int EngineMap::id_count() const {
    return static_cast<int>(std::max(world_.highest_id(), lookup_.ids.highest_value())) + 1;
}

std::string EngineMap::description() const {
    JsonWriter json(2);
    json.begin_object().key("format").integer(1).key("mode").string(mode_);
    json.key("width").integer(lookup_.ids.width()).key("height").integer(lookup_.ids.height());
    json.key("wrap").boolean(wraps());
    json.key("table_width").integer(plan_.table_width).key("table_rows").integer(plan_.table_rows);
    json.key("tables").begin_object();
    for (const auto table : engine_tables) json.key(uniform_name(table)).string(texture_file(table));
    json.end_object().key("tiles").begin_array();
    for (const TextureTile& tile : tiles_) describe_tile(json, tile);

    const MapData map(borders_, world_, palette_, mode_);
    json.end_array().key("regions").begin_array();
    for (int number = 1; number < std::ssize(map.representatives()); ++number) {
        const MapData::RegionName region = map.region(static_cast<std::uint16_t>(number));
        if (region.key.empty()) continue;
        json.begin_object().key("number").integer(number).key("key").string(region.key);
        json.key("name").string(region.name).key("color").string(to_hex(region_colors_[number])).end_object();
    }
    json.end_array().key("provinces").begin_array();
    for (const Province& province : world_.provinces) {
        json.begin_object().key("id").integer(province.id).key("key").string(province.key);
        json.key("name").string(province.name).key("kind").string(name_of(province.kind)).end_object();
    }
    return json.end_array().end_object().take();
}

void EngineMap::make_textures(const TextureSink& sink) {
    const EngineTables tables = make_engine_tables(palette_, region_colors_, plan_);
    const std::array images{&tables.colors, &tables.regions, &tables.stripes, &tables.region_colors, &tables.baked};
    for (std::size_t i = 0; i < images.size(); ++i)
        sink(engine_tables.at(i), texture_file(engine_tables.at(i)), to_picture(*images.at(i)));

    const int width = lookup_.ids.width();
    const int height = lookup_.ids.height();
    const auto itself = [](std::uint32_t id) { return id; };
    Image curves =
        to_image(curve_field(borders_, itself, make_view(width, height, wraps(), whole_map(width, height), 1),
                             {.radius = plan_.curve_radius}, host_device()));
    std::vector<FieldByte> regions{{&region_field_.image, 0}};
    if (plan_.region_field_has_16_bits) regions.resize(3, last_byte_of(region_field_.image));
    std::vector<FieldByte> provinces{{&curves, 0}};
    if (plan_.wide_lines[1] > 0)
        provinces.insert(provinces.end(), {{&province_field_.image, 0}, last_byte_of(province_field_.image)});

    for (const TextureTile& tile : tiles_) {
        const RunImage ids = crop(lookup_.ids, tile.frame, itself);
        const Image nearest = plan_.grid.reach > 0
                                  ? nearest_provinces(lookup_.ids, palette_, wraps(), tile.frame, plan_.grid)
                                  : Image({1, 1, PixelFormat::rgba8});
        const std::array pictures{to_picture(ids, PixelFormat::rgb8), framed_fields(regions, tile.frame),
                                  framed_fields(provinces, tile.frame), to_picture(nearest)};
        for (std::size_t i = 0; i < pictures.size(); ++i)
            sink(engine_tile_textures.at(i), texture_file(engine_tile_textures.at(i), tile.suffix), pictures.at(i));
    }
}

}  // namespace mapbake
