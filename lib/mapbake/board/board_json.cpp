#include "mapbake/board/board_json.hpp"

#include <fmt/core.h>

#include <map>

#include "mapbake/core/text.hpp"
#include "mapbake/graph/read_graph.hpp"
#include "mapbake/world/plain/plain_tables.hpp"

namespace mapbake {
namespace {

/// Finds a board's resources by name, in any letter case, and adds those that are new.
class ResourceNames {
public:
    explicit ResourceNames(std::vector<Resource>& resources) : resources_(resources) {
        for (std::size_t i = 0; i < resources.size(); ++i) indexes_.emplace(to_lower(resources[i].name), i);
    }

    int index_of(std::string_view name) {
        const auto [entry, is_new] = indexes_.try_emplace(to_lower(name), resources_.size());
        if (is_new) resources_.push_back({std::string(name), resource_color(name)});
        return entry->second;
    }

private:
    std::vector<Resource>& resources_;
    std::map<std::string, int> indexes_;
};

Tile read_tile(const JsonValue& item, ResourceNames& names) {
    Tile tile;
    if (const auto name = item.find("resource"); name && !name->string().empty())
        tile.resource = names.index_of(name->string());
    if (const auto number = item.find("number")) {
        tile.number = read_whole_number(*number);
        if (tile.number < 0 || tile.number > highest_roll)
            number->fail(fmt::format("must be from 1 to {}", highest_roll));
    }
    return tile;
}

/// The file's `name`, or else as much as holds the sites with equal margins.
int read_extent(const JsonValue& root, std::string_view name, const Graph& graph, double Vec::*axis) {
    if (const auto stated = root.find(name)) {
        const int extent = read_whole_number(*stated);
        if (extent < 1 || extent > farthest_position)
            stated->fail(fmt::format("must be from 1 to {}", farthest_position));
        return extent;
    }
    if (graph.sites.empty()) return 1;
    const auto [least, most] =
        std::ranges::minmax(graph.sites, {}, [&](const Site& site) { return site.position.*axis; });
    return std::max(static_cast<int>(std::ceil(std::max(least.position.*axis, 0.0) + most.position.*axis)), 1);
}

}  // namespace

void write_board(OutputFile& file, const HexBoard& board) {
    JsonWriter json(2);
    json.begin_object().key("format").integer(1);
    json.key("width").integer(board.width).key("height").integer(board.height).key("wrap_x").boolean(false);
    json.key("orientation").string(board.layout.orientation() == Orientation::pointy ? "pointy" : "flat");
    json.key("hex_size").number(board.layout.size()).key("seed").raw(std::to_string(board.seed));
    json.key("resources").begin_array();
    for (const auto& [name, color] : board.resources)
        json.begin_object().key("name").string(name).key("color").string(to_hex(color)).end_object();
    json.end_array();
    write_graph(file, json, board.graph, [&](JsonWriter& item, std::size_t index) {
        const auto [resource, number] = board.tiles[index];
        item.key("hex").integers(std::array{board.hexes[index].at.q, board.hexes[index].at.r});
        item.key("resource").string_or_null(resource < 0 ? std::string_view() : board.resources[resource].name);
        number == 0 ? item.key("number").raw("null") : item.key("number").integer(number);
    });
    file.write(json.key("straits").begin_array().end_array().end_object().take());
}

Board load_board(const Path& path, Storage& storage) {
    const JsonFile file(path, storage);
    const JsonValue& root = file.root();
    if (root.find("format")) check_format_version(root, 1);
    if (!root.find("cells")) root.fail("is no graph: give a board.json, or what 'mapbake export -o graph.json' writes");
    Board board;
    ResourceNames names(board.resources);
    if (const auto resources = root.find("resources")) {
        resources->for_each_item([&](const JsonValue& item) {
            const JsonValue text = item["color"];
            const auto color = parse_color(text.string());
            if (!color) text.fail("must be a colour, such as #3f8253");
            const int index = names.index_of(item["name"].string());
            board.resources[index].color = *color;
        });
    }
    board.graph = read_graph(root, [&](const JsonValue& item) {
        board.tiles.push_back(read_tile(item, names));
        if (const auto owner = item.find("owner")) {
            board.owners.resize(board.tiles.size());
            board.owners.back() = owner->string();
        }
    });
    if (!board.owners.empty()) board.owners.resize(board.tiles.size());
    board.width = read_extent(root, "width", board.graph, &Vec::x);
    board.height = read_extent(root, "height", board.graph, &Vec::y);
    return board;
}

void join_tiles(Board& board, const std::string& file, std::string_view text, Diagnostics& diagnostics) {
    const Table table(file, text, {"id", "resource", "number"});
    const Column id = table.find_column({"id"});
    const Column resource = table.find_column({"resource"});
    const Column number = table.find_column({"number"});
    if (!id || (!resource && !number))
        throw InputError(table.header_location(), "the header needs the column 'id', and 'resource' or 'number'");
    ResourceNames names(board.resources);
    std::map<std::size_t, int> lines;
    for (const Table::Row& row : table.rows()) {
        const Location where = table.locate(row);
        const auto own = parse_whole_number(cell(row, id));
        if (!own) throw InputError(where, fmt::format("the id '{}' is not a whole number", cell(row, id)));
        const auto index = board.graph.find_cell(*own);
        if (!index) {
            diagnostics.warn("unknown-cell", where, fmt::format("the graph has no cell {}", *own));
            continue;
        }
        if (const auto [first, is_new] = lines.emplace(*index, row.line); !is_new)
            throw InputError(where, fmt::format("the id {} is already used in line {}", *own, first->second));
        if (!cell(row, resource).empty()) board.tiles[*index].resource = names.index_of(cell(row, resource));
        if (cell(row, number).empty()) continue;
        const std::int64_t roll = parse_whole_number(cell(row, number)).value_or(0);
        if (roll < 1 || roll > highest_roll)
            throw InputError(where, fmt::format("'{}' is not a number from 1 to {}", cell(row, number), highest_roll));
        board.tiles[*index].number = static_cast<int>(roll);
    }
}

}  // namespace mapbake
