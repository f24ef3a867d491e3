#include "mapbake/formats/world_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <unordered_set>

#include "mapbake/core/error.hpp"
#include "mapbake/core/id_map.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/io/encoding.hpp"
#include "mapbake/io/json_reader.hpp"
#include "mapbake/io/json_writer.hpp"
#include "mapbake/platform/files.hpp"

namespace mapbake {
namespace {

constexpr int world_format = 1;

/// With links resolved, so that a relative path with `..` in it means what it says.
Path folder_of(const Path& file) {
    return platform::real_path(file).parent_path();
}

void write_color(JsonWriter& json, const std::optional<Rgb>& color) {
    json.key("color");
    if (color) {
        json.integers(std::array{color->r, color->g, color->b});
    } else {
        json.raw("null");
    }
}

void write_category(JsonWriter& json, const Category& category) {
    json.key("name").string(category.name);
    write_color(json, category.color);
}

void write_country(JsonWriter& json, std::string_view tag, const Category& country) {
    write_category(json.begin_object().key("tag").string(tag), country);
    if (!country.overlord.empty()) json.key("overlord").string(country.overlord);
    if (!country.subject_type.empty()) json.key("subject_type").string(country.subject_type);
    if (country.capital != 0) json.key("capital").integer(country.capital);
    json.end_object();
}

void write_place(JsonWriter& json, const Place& place) {
    json.begin_object().key("name").string(place.name).key("province");
    place.province != 0 ? json.integer(place.province) : json.raw("null");
    json.key("x").number(place.x).key("y").number(place.y).key("rank").integer(place.rank).end_object();
}

void write_images(JsonWriter& json, const World& world, const Path& folder) {
    json.key("images").begin_object();
    for (const auto& [role, image] : world.images) {
        const std::string relative = platform::real_path(image).lexically_proximate(folder).generic_string();
        if (decode_text(relative, Encoding::utf8) != relative) {
            throw InputError({image.string()}, "this path is not UTF-8, so world.json cannot hold it");
        }
        json.key(role).string(relative);
    }
    json.end_object();
}

void write_province(JsonWriter& json, const World& world, std::size_t index) {
    const Province& province = world.provinces[index];
    json.begin_object()
        .key("id")
        .integer(province.id)
        .key("key")
        .string(province.key)
        .key("name")
        .string(province.name);
    write_color(json, province.color);
    json.key("kind").string(name_of(province.kind));
    for (const Attribute& attribute : world.attributes) {
        const std::string& value = attribute.values[index];
        if (!value.empty() || attribute.name == owner_attribute) json.key(attribute.name).string_or_null(value);
    }
    json.end_object();
}

Rgb read_color(const JsonValue& value) {
    std::uint32_t hex = 0;
    int count = 0;
    value.for_each_item([&](const JsonValue& channel) {
        hex = hex << 8U | static_cast<std::uint32_t>(channel.integer(0, 255));
        ++count;
    });
    if (count != 3) value.fail("must be three numbers: red, green and blue");
    return Rgb::hex(hex);
}

Category read_category(const JsonValue& value, std::string_view key) {
    const auto name = value.find("name");
    const auto color = value.find("color");
    return {std::string(name ? name->string() : key), color ? std::optional(read_color(*color)) : std::nullopt};
}

std::uint32_t read_id(const JsonValue& value, std::int64_t least = 1) {
    return static_cast<std::uint32_t>(value.integer(least, limits::province_id));
}

/// Finds a world's attributes by name, and adds those that it lacks.
class AttributeIndex {
public:
    explicit AttributeIndex(World& world) : attributes_(world.attributes) {
        for (std::size_t index = 0; index < attributes_.size(); ++index)
            indices_.emplace(attributes_[index].name, index);
    }

    Attribute& operator[](std::string_view name) {
        const auto known = indices_.find(name);
        if (known != indices_.end()) return attributes_[known->second];
        indices_.emplace(name, attributes_.size());
        return attributes_.emplace_back(Attribute{.name = std::string(name)});
    }

    [[nodiscard]] bool contains(std::string_view name) const { return indices_.contains(name); }

private:
    std::vector<Attribute>& attributes_;
    std::map<std::string, std::size_t, std::less<>> indices_;
};

/// The names of the members whose value is not a string, each with the index of the first province that has it so.
using NonStrings = std::map<std::string, std::size_t, std::less<>>;

struct ProvinceSlice {
    /// Only provinces, and their attributes' values.
    World world;
    NonStrings non_strings;
};

ProvinceSlice read_provinces(const JsonValue& items) {
    ProvinceSlice slice;
    World& part = slice.world;
    AttributeIndex attributes(part);
    items.for_each_item([&](const JsonValue& item) {
        Province province{
            .id = read_id(item["id"]), .color = read_color(item["color"]), .kind = read_kind(item["kind"])};
        item.for_each_member([&](std::string_view name, const JsonValue& value) {
            if (value.is_null()) return;
            if (name == "key") province.key = value.string();
            if (name == "name") province.name = value.string();
            if (is_province_field(name)) return;
            if (!value.is_string()) {
                slice.non_strings.try_emplace(std::string(name), part.provinces.size());
                return;
            }
            auto& values = attributes[name].values;
            values.resize(part.provinces.size());
            values.emplace_back(value.string());
        });
        if (province.key.empty()) province.key = std::to_string(province.id);
        part.provinces.push_back(std::move(province));
    });
    return slice;
}

World::Images read_image_paths(const JsonValue& root, const Path& folder) {
    World::Images paths;
    const JsonValue images = root["images"];
    images.for_each_member([&](std::string_view role, const JsonValue& path) {
        paths.emplace(role, (folder / path.string()).lexically_normal());
    });
    if (!paths.contains("provinces")) images.fail("has no \"provinces\"");
    return paths;
}

class WorldParser {
public:
    World parse(const JsonFile& file, const Path& folder) {
        const JsonValue& root = file.root();
        check_format_version(root, world_format);
        read_head(root, folder);
        const auto for_each = [&](std::string_view name, auto read) {
            if (const auto list = root.find(name))
                list->for_each_item([&](const JsonValue& item) { (this->*read)(item); });
        };
        for_each("attributes", &WorldParser::read_attribute);
        for_each("categories", &WorldParser::read_attribute_category);
        for_each("countries", &WorldParser::read_country);
        if (file.long_list_size() > limits::provinces)
            root["provinces"].fail(
                fmt::format("has {} items; the limit is {}", file.long_list_size(), limits::provinces));
        file.read_long_list(read_provinces, [&](ProvinceSlice slice) { append_provinces(slice, file); });
        check_non_strings(file);
        for_each("straits", &WorldParser::read_strait);
        for_each("places", &WorldParser::read_place);
        for (Attribute& attribute : world_.attributes) attribute.values.resize(world_.provinces.size());
        if (world_.transparent_id != 0 && ids_.get(world_.transparent_id) == 0)
            root["transparent_id"].fail("is no province's id");
        return std::move(world_);
    }

private:
    void read_head(const JsonValue& root, const Path& folder) {
        world_.game = root["game"].string();
        if (const auto date = root.find("date")) {
            world_.date = parse_date(date->string());
            if (!world_.date) date->fail("must be a date, such as 1444.11.11");
        }
        world_.width = static_cast<int>(root["width"].integer(1, limits::image_side));
        world_.height = static_cast<int>(root["height"].integer(1, limits::image_side));
        world_.wrap_x = root["wrap_x"].boolean();
        if (const auto mode = root.find("default_mode")) world_.default_mode = mode->string();
        if (const auto id = root.find("transparent_id")) world_.transparent_id = read_id(*id);
        if (const auto black = root.find("black_is_wasteland")) world_.is_black_wasteland = black->boolean();
        if (const auto named = root.find("keys_are_names")) world_.are_keys_names = named->boolean();
        world_.images = read_image_paths(root, folder);
    }

    void read_attribute(const JsonValue& name) {
        if (is_province_field(name.string())) name.fail("is the name of a province's own field");
        attributes_[name.string()];
    }

    void read_attribute_category(const JsonValue& item) {
        const std::string_view key = item["key"].string();
        attributes_[item["attribute"].string()].categories.emplace(key, read_category(item, key));
    }

    void read_country(const JsonValue& item) {
        const std::string_view tag = item["tag"].string();
        Category country = read_category(item, tag);
        if (const auto overlord = item.find("overlord")) country.overlord = overlord->string();
        if (const auto type = item.find("subject_type")) country.subject_type = type->string();
        if (const auto capital = item.find("capital")) country.capital = read_id(*capital);
        world_.countries.emplace(tag, std::move(country));
    }

    /// A member that is neither declared nor anywhere a string is another program's, and no attribute.
    void check_non_strings(const JsonFile& file) const {
        for (const auto& [name, index] : non_strings_) {
            if (attributes_.contains(name))
                throw InputError({file.name()}, fmt::format("provinces[{}].{} must be a string", index, name));
        }
    }

    void append_provinces(ProvinceSlice& slice, const JsonFile& file) {
        for (const auto& [name, index] : slice.non_strings)
            non_strings_.try_emplace(name, world_.provinces.size() + index);
        World& part = slice.world;
        for (Attribute& attribute : part.attributes) {
            auto& values = attributes_[attribute.name].values;
            values.reserve(file.long_list_size());
            values.resize(world_.provinces.size());
            const bool has_tags = is_country_attribute(attribute.name);
            for (std::string& value : attribute.values) {
                if (has_tags && !value.empty() && tags_.insert(value).second)
                    world_.countries.emplace(value, Category{value});
                values.push_back(std::move(value));
            }
        }
        world_.provinces.reserve(file.long_list_size());
        for (Province& province : part.provinces) {
            if (ids_.get(province.id) != 0)
                throw InputError({file.name()},
                                 fmt::format("provinces[{}] repeats the id {}", world_.provinces.size(), province.id));
            ids_.set(province.id, 1);
            world_.provinces.push_back(std::move(province));
        }
    }

    void read_strait(const JsonValue& item) {
        const auto through = item.find("through");
        world_.straits.push_back({read_id(item["from"]), read_id(item["to"]), through ? read_id(*through, 0) : 0,
                                  std::string(item["type"].string())});
    }

    void read_place(const JsonValue& item) {
        const auto province = item.find("province");
        const auto rank = item.find("rank");
        world_.places.push_back({std::string(item["name"].string()), province ? read_id(*province, 0) : 0,
                                 item["x"].number(), item["y"].number(),
                                 rank ? static_cast<int>(rank->integer(1, std::numeric_limits<int>::max())) : 1});
    }

    World world_;
    AttributeIndex attributes_{world_};
    NonStrings non_strings_;
    IdMap ids_;
    std::unordered_set<std::string> tags_;
};

}  // namespace

Kind read_kind(const JsonValue& value) {
    const auto* const kind = std::ranges::find(all_kinds, value.string(), name_of);
    if (kind == all_kinds.end()) value.fail("must be land, sea, lake or wasteland");
    return *kind;
}

JsonWriter& begin_strait(JsonWriter& json, const Strait& strait) {
    json.begin_object().key("from").integer(strait.from).key("to").integer(strait.to);
    return json.key("type").string(strait.type);
}

void write_world(OutputFile& file, const World& world, const Path& path) {
    JsonWriter json(2);
    json.begin_object().key("format").integer(world_format).key("game").string(world.game);
    json.key("date").string_or_null(world.date ? to_string(*world.date) : "");
    json.key("width").integer(world.width).key("height").integer(world.height).key("wrap_x").boolean(world.wrap_x);
    json.key("default_mode").string(world.default_mode);
    if (world.transparent_id != 0) json.key("transparent_id").integer(world.transparent_id);
    if (world.is_black_wasteland) json.key("black_is_wasteland").boolean(true);
    if (world.are_keys_names) json.key("keys_are_names").boolean(true);
    write_images(json, world, platform::real_path(path.parent_path()));
    json.key("attributes").begin_array();
    for (const Attribute& attribute : world.attributes) json.string(attribute.name);
    write_array(file, json.end_array().key("provinces"), world.provinces.size(),
                [&](JsonWriter& item, std::size_t index) { write_province(item, world, index); });
    json.key("countries").begin_array();
    for (const auto& [tag, country] : world.countries) write_country(json, tag, country);
    json.end_array().key("categories").begin_array();
    for (const Attribute& attribute : world.attributes) {
        for (const auto& [key, category] : attribute.categories) {
            write_category(json.begin_object().key("attribute").string(attribute.name).key("key").string(key),
                           category);
            json.end_object();
        }
    }
    json.end_array().key("straits").begin_array();
    for (const Strait& strait : world.straits) {
        begin_strait(json, strait);
        if (strait.through != 0) json.key("through").integer(strait.through);
        json.end_object();
    }
    json.end_array().key("places").begin_array();
    for (const Place& place : world.places) write_place(json, place);
    file.write(json.end_array().end_object().take());
}

World load_world(const Path& path, Storage& storage) {
    World world = WorldParser().parse(JsonFile(path, storage, "provinces"), folder_of(path));
    for (const auto& image : world.images) storage.protect(image.second);
    return world;
}

World::Images load_world_images(const Path& path, Storage& storage) {
    return read_image_paths(JsonFile(path, storage, "provinces").root(), folder_of(path));
}

}  // namespace mapbake
