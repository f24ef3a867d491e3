#include "mapbake/world/reader/map_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/limits.hpp"

namespace mapbake {
namespace {

using Cells = std::vector<std::string_view>;

/// The games split their .csv files at each `;` and know no quoting, though spreadsheets leave quotes behind.
void for_each_row(const GameFile& file, const std::function<void(const Cells&, const Location&)>& visit) {
    const std::string text = read_file(file.path);
    Location where{file.path};
    Cells cells;
    for (std::string_view rest = without_byte_order_mark(text); !rest.empty();) {
        ++where.line;
        std::string_view line = trim(take_line(rest));
        if (line.empty() || line.starts_with('#')) continue;
        for (cells.clear(); !line.empty();) cells.push_back(trim(take_until(line, ';'), " \t\""));
        visit(cells, where);
    }
}

std::optional<Rgb> read_row_color(const Cells& cells, const Location& where, Diagnostics& diagnostics) {
    std::uint32_t hex = 0;
    for (std::size_t column = 1; column <= 3; ++column) {
        const auto value = column < cells.size() ? parse_integer(leading_digits(cells[column])) : std::nullopt;
        if (!value) {
            diagnostics.warn("bad-definition", where, "this row is ignored: it needs id;red;green;blue");
            return std::nullopt;
        }
        if (*value > 255)
            diagnostics.warn("bad-color", where, fmt::format("the colour channel {} is taken as 255", *value));
        hex = hex << 8U | static_cast<std::uint32_t>(std::min<std::int64_t>(*value, 255));
    }
    return Rgb::hex(hex);
}

}  // namespace

MapFolder::MapFolder(GameReader& reader, std::string folder)
    : reader_(reader), folder_(std::move(folder)), settings_(reader.load(reader.require(folder_ + "/default.map"))) {}

std::string MapFolder::path_of(std::string_view key, std::string_view usual_name) const {
    const std::string_view name = settings_->root().text_of(key);
    return fmt::format("{}/{}", folder_, name.empty() ? usual_name : name);
}

void MapFolder::read_images(std::string_view usual_name) {
    reader_.set_province_image(reader_.require(path_of("provinces", usual_name)));
    World& world = reader_.builder.world();
    for (const auto& [key, actual] : {std::pair("width", world.width), std::pair("height", world.height)}) {
        const script::Node* stated = settings_->root().find(key);
        if (stated == nullptr || parse_integer(stated->value) == actual) continue;
        reader_.diagnostics.warn(
            "wrong-size", settings_->locate(*stated),
            fmt::format("the {} is {} here and {} in the image, which is what counts", key, stated->value, actual));
    }
    const auto rivers = reader_.files.find(path_of("rivers", "rivers" + Path(usual_name).extension().string()));
    if (rivers) world.images["rivers"] = rivers->path;
}

void MapFolder::read_definitions(const RowVisitor& visit) {
    const GameFile file = reader_.require(path_of("definitions", "definition.csv"));
    for_each_row(file, [&](const Cells& cells, const Location& where) {
        const std::int64_t id = parse_integer(cells[0]).value_or(0);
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
        throw InputError({file.path, 1},
                         "no province is defined: the game needs rows of id;red;green;blue, with semicolons");
    }
}

void MapFolder::read_kinds(std::initializer_list<std::pair<std::string_view, Kind>> lists) {
    for (const auto& list : lists) {
        for (const script::Node& item : settings_->root()) {
            if (!item.is(list.first)) continue;
            reader_.for_each_province(*settings_, item, [&](ProvinceIndex province, const Origin& origin) {
                reader_.builder.set_kind(province, list.second, origin);
            });
        }
    }
}

void MapFolder::read_straits() {
    const auto file = reader_.files.find(path_of("adjacencies", "adjacencies.csv"));
    if (!file) return;
    World& world = reader_.builder.world();
    bool has_ended = false;
    for_each_row(*file, [&](const Cells& cells, const Location& where) {
        has_ended = has_ended || cells[0] == "-1";
        if (has_ended || cells.size() < 2 || cells[0].empty() || equals_ignoring_case(cells[0], "from")) return;
        const auto id_in = [&](std::size_t column) -> std::uint32_t {
            if (column >= cells.size() || cells[column].empty() || cells[column] == "-1") return 0;
            const auto province = reader_.find_province(cells[column], Origin(where));
            return province ? world.provinces[*province].id : 0;
        };
        const Strait strait{id_in(0), id_in(1), id_in(3),
                            cells.size() > 2 && !cells[2].empty() ? to_lower(cells[2]) : "sea"};
        if (strait.from != 0 && strait.to != 0) world.straits.push_back(strait);
    });
}

}  // namespace mapbake
