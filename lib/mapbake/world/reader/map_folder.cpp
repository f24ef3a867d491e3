#include "mapbake/world/reader/map_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/limits.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/table.hpp"

namespace mapbake {
namespace {

using Cells = std::vector<std::string_view>;

constexpr std::string_view ignored_row = "this row is ignored: it needs id;red;green;blue";

/// The games split their .csv files at each `;` and know no quoting, though spreadsheets leave quotes behind.
void for_each_row(const GameFiles& files, const GameFile& file,
                  const std::function<void(const Cells&, const Location&)>& visit) {
    const std::string text = files.read(file.path);
    Location where{file.path};
    Cells cells;
    for (std::string_view rest = without_byte_order_mark(text); !rest.empty();) {
        ++where.line;
        std::string_view line = trim(take_line(rest));
        if (line.empty() || trim(line, "\"").starts_with('#')) continue;
        for (cells.clear(); !line.empty();) cells.push_back(trim(take_until(line, ';'), " \t\""));
        visit(cells, where);
    }
}

std::optional<Rgb> read_row_color(const Cells& cells, const Location& where, Diagnostics& diagnostics) {
    std::uint32_t hex = 0;
    for (std::size_t column = 1; column <= 3; ++column) {
        const auto value = column < cells.size() ? parse_integer(leading_digits(cells[column])) : std::nullopt;
        if (!value) {
            diagnostics.warn("bad-definition", where, std::string(ignored_row));
            return std::nullopt;
        }
        if (*value > 255)
            diagnostics.warn("bad-color", where, fmt::format("the colour channel {} is taken as 255", *value));
        hex = hex << 8U | static_cast<std::uint32_t>(std::min<std::int64_t>(*value, 255));
    }
    return Rgb::hex(hex);
}

}  // namespace

MapFolder::MapFolder(GameReader& reader, std::string folder, Settings need)
    : reader_(reader), folder_(std::move(folder)) {
    const std::string path = folder_ + "/default.map";
    if (const auto file = need == Settings::required ? reader.require(path) : reader.files.find(path))
        settings_ = reader.keep({&*file, 1}).front();
    if (need == Settings::required) reader.groups_depend_on(path);
    if (reader.options.is_thorough && !reader.options.is_partial) check_named_files();
}

void MapFolder::check_named_files() {
    settings_.for_each([&](Item item) {
        const bool is_file_name = item->is_quoted && item->value.find('.') != std::string_view::npos;
        if (is_file_name && !reader_.files.has(path_of(item->key, ""))) {
            reader_.diagnostics.warn("missing-file", item.locate(),
                                     fmt::format("the file '{}' is missing", item->value));
        }
    });
}

std::string MapFolder::path_of(std::string_view key, std::string_view usual_name) const {
    const std::string_view name = settings_ ? settings_->text_of(key) : "";
    return fmt::format("{}/{}", folder_, name.empty() ? usual_name : name);
}

void MapFolder::read_images(std::string_view usual_name, bool usually_wraps) {
    World& world = reader_.builder.world();
    const Item wrap = settings_.find("wrap_x");
    world.wrap_x = wrap ? equals_ignoring_case(wrap->value, "yes") : usually_wraps;
    const auto image = reader_.require(path_of("provinces", usual_name));
    if (!image) return;
    const ImageShape shape = ImageFile(image->path, reader_.files.storage()).shape();
    world.images["provinces"] = image->path;
    world.width = shape.width;
    world.height = shape.height;
    for (const auto& [key, actual] : {std::pair("width", world.width), std::pair("height", world.height)}) {
        const Item stated = settings_.find(key);
        if (!stated || parse_integer(stated->value) == actual) continue;
        reader_.diagnostics.warn(
            "wrong-size", stated.locate(),
            fmt::format("the {} is {} here and {} in the image, which is what counts", key, stated->value, actual));
    }
    const auto rivers = reader_.files.find(path_of("rivers", "rivers" + Path(usual_name).extension().string()));
    if (rivers) world.images["rivers"] = rivers->path;
    for (const std::string_view key : {"heightmap", "topology"}) {
        const auto heights = reader_.files.find(path_of(key, "heightmap" + Path(usual_name).extension().string()));
        // The newer games name a description of tiles here, and keep the whole picture under the usual name.
        if (heights && !heights->name().ends_with(".heightmap")) world.images.emplace("heightmap", heights->path);
    }
}

void MapFolder::read_definitions(const RowVisitor& visit) {
    const auto file = reader_.require(path_of("definitions", "definition.csv"));
    reader_.reading.has_all_provinces = file.has_value();
    if (!file) return;
    for_each_row(reader_.files, *file, [&](const Cells& cells, const Location& where) {
        const auto number = parse_whole_number(cells[0]);
        const auto is_numeric = [](std::string_view cell) { return !leading_digits(cell).empty(); };
        if (!number && (is_numeric(cells[0]) || (cells.size() > 3 && is_numeric(cells[1]))))
            return reader_.diagnostics.warn("bad-definition", where, std::string(ignored_row));
        const std::int64_t id = number.value_or(0);
        if (id <= 0) return;  // the header, or the placeholder for id 0
        if (id > limits::province_id)
            throw InputError(where, fmt::format("the id {} is past the limit of {}", id, limits::province_id));
        const auto color = read_row_color(cells, where, reader_.diagnostics);
        if (!color) return;
        const Origin origin(where);
        const Province province{.id = static_cast<std::uint32_t>(id), .key = std::to_string(id), .color = *color};
        if (const auto index = reader_.builder.add_province(province, origin)) {
            visit(*index, std::span(cells).subspan(4), origin);
        } else {
            reader_.diagnostics.warn("duplicate-province", where,
                                     fmt::format("province {} is defined again; this row is ignored", id));
        }
    });
    if (reader_.builder.world().provinces.empty()) {
        throw InputError({file->path, 1},
                         "no province is defined: the game needs rows of id;red;green;blue, with semicolons");
    }
}

void MapFolder::read_named_definitions(Encoding encoding) {
    read_definitions([&](ProvinceIndex province, std::span<const std::string_view> cells, const Origin& /*origin*/) {
        if (cells.empty() || cells[0] == "x") return;
        reader_.builder.world().provinces[province].name =
            encoding == reader_.game.encoding ? std::string(cells[0]) : decode_text(cells[0], encoding);
    });
}

void MapFolder::read_kinds(std::initializer_list<std::pair<std::string_view, Kind>> lists) {
    for (const auto& list : lists) {
        const auto set_kind = [&](ProvinceIndex province, const Origin& origin) {
            reader_.builder.set_kind(province, list.second, origin);
        };
        settings_.for_each([&](Item item) { reader_.for_each_province(item, set_kind); }, list.first);
    }
}

void MapFolder::read_straits() {
    const auto file = reader_.files.find(path_of("adjacencies", "adjacencies.csv"));
    if (!file) return;
    World& world = reader_.builder.world();
    bool has_ended = false;
    for_each_row(reader_.files, *file, [&](const Cells& cells, const Location& where) {
        has_ended = has_ended || cells[0] == "-1";
        if (has_ended || cells.size() < 2 || cells[0].empty() || equals_ignoring_case(cells[0], "from")) return;
        const auto id_in = [&](std::size_t column) -> std::uint32_t {
            if (column >= cells.size() || cells[column].empty() || cells[column] == "-1" || cells[column] == "0")
                return 0;
            const auto province = reader_.find_province(cells[column], Origin(where));
            return province ? world.provinces[*province].id : 0;
        };
        const Strait strait{id_in(0), id_in(1), id_in(3),
                            cells.size() > 2 && !cells[2].empty() ? to_lower(cells[2]) : "sea"};
        if (strait.from != 0 && strait.to != 0) world.straits.push_back(strait);
    });
}

}  // namespace mapbake
