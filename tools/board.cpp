#include <fmt/core.h>

#include "common/encoding_option.hpp"
#include "common/tool.hpp"
#include "mapbake/board/board_folder.hpp"
#include "mapbake/board/board_json.hpp"
#include "mapbake/board/board_picture.hpp"
#include "mapbake/board/queries.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/encoding.hpp"

namespace {

using namespace mapbake;

struct Request {
    std::string query;
    std::string state_path;
    std::string player;
    int roll = 0;
    bool is_setup = false;
    bool is_on_land = false;
};

void check_request(const Request& request, bool has_picture) {
    const std::string& query = request.query;
    if (query.empty() && !has_picture)
        throw UsageError("ask for sites, roads, longest-road or yield; or give --picture");
    if (request.is_setup && query != "sites") throw UsageError("--setup is for sites");
    if (request.is_on_land && query != "roads") throw UsageError("--on-land is for roads");
    if (request.roll != 0 && query != "yield") throw UsageError("--roll is for yield");
    if (query == "yield" && request.roll == 0) throw UsageError("yield needs --roll N");
    if (query.empty() || request.is_setup) return;
    const char* const or_setup = query == "sites" ? ", or --setup" : "";
    if (query != "yield" && request.player.empty())
        throw UsageError(fmt::format("{} needs --player NAME{}", query, or_setup));
    if (request.state_path.empty()) throw UsageError(fmt::format("{} needs --state STATE.json{}", query, or_setup));
}

void warn_of_empty_answers(const Request& request, const Board& board, const BoardState& state,
                           Diagnostics& diagnostics) {
    if (!request.player.empty() && !request.is_setup && !state.players().empty() &&
        !state.players().contains(request.player)) {
        std::vector<std::string> names;
        for (const auto& [name, held] : state.players()) names.push_back(name);
        diagnostics.warn("unknown-player", {request.state_path},
                         fmt::format("'{}' has no pieces; the players are {}", request.player, join(names, ", ")));
    }
    const auto can_yield = [](const Tile& tile) { return tile.number != 0 && tile.resource >= 0; };
    if (request.query == "yield" && std::ranges::none_of(board.tiles, can_yield))
        diagnostics.warn("no-numbers", {}, "no cell has a resource and a number: add them with --join");
}

void write_amounts(JsonWriter& json, const Harvest& gathered) {
    json.key("yield").begin_object();
    for (const auto& [player, amounts] : gathered.amounts) {
        json.key(player).begin_object();
        for (const auto& [resource, amount] : amounts) json.key(resource).integer(amount);
        json.end_object();
    }
    json.end_object();
}

/// Writes the answer's members, and returns what a picture should point out.
BoardHighlight answer(const Request& request, const Board& board, const BoardState& state, JsonWriter& json) {
    const std::string& player = request.player;
    BoardHighlight shown{.player = player};
    if (request.query == "sites") {
        shown.sites = request.is_setup ? setup_sites(state) : legal_sites(state, player);
        shown.caption =
            fmt::format("{} may settle at {}", player.empty() ? "Anyone" : player, counted(shown.sites.size(), "site"));
        json.key("sites").integers(shown.sites);
    } else if (request.query == "roads") {
        shown.roads = legal_roads(state, player, request.is_on_land ? RoadGround::land : RoadGround::any);
        shown.caption = fmt::format("{} may build {}", player, counted(shown.roads.size(), "road"));
        json.key("roads").integers(shown.roads);
    } else if (request.query == "longest-road") {
        shown.roads = longest_road(state, player);
        shown.caption = fmt::format("{}’s longest road is {} long", player, shown.roads.size());
        json.key("length").integer(std::ssize(shown.roads)).key("roads").integers(shown.roads);
    } else if (request.query == "yield") {
        const Harvest gathered = harvest(board, state, request.roll,
                                         player.empty() ? std::nullopt : std::optional<std::string_view>(player));
        shown.sites = gathered.sites;
        shown.cells = gathered.cells;
        shown.caption = fmt::format("A roll of {} pays from {}", request.roll, counted(shown.cells.size(), "cell"));
        write_amounts(json, gathered);
    }
    return shown;
}

bool is_svg_name(const std::string& picture) {
    const std::string extension = to_lower(Path(picture).extension().string());
    if (!picture.empty() && extension != ".png" && extension != ".svg")
        throw UsageError(fmt::format("'{}' must end in .png or .svg", picture));
    return extension == ".svg";
}

void warn_of_rough_picture(const Graph& graph, const std::string& path, Diagnostics& diagnostics) {
    const auto is_hex = [](const Cell& cell) { return cell.sites.size() == 6; };
    if (graph.paths.empty() && !graph.roads.empty() && !std::ranges::all_of(graph.cells, is_hex))
        diagnostics.warn("no-paths", {path}, "its roads have no paths, so the picture is rough: export it again");
}

}  // namespace

int main(int argc, char** argv) {
    tools::Tool tool("board",
                     "Answers a board game's questions in JSON, on a hex board or on the graph of a traced map:\n"
                     "  sites         where the player may settle\n"
                     "  roads         where the player may build\n"
                     "  longest-road  the player's longest trail of roads\n"
                     "  yield         what each player collects for a roll",
                     {"mapbake board island/board.json --picture ids.png --ids",
                      "mapbake board island/board.json --state game.json sites --player red --picture sites.png",
                      "mapbake board island/board.json --state game.json longest-road --player blue",
                      "mapbake board graph.json --state game.json --join numbers.csv yield --roll 8"});
    Request request;
    std::string graph_path;
    std::string join_path;
    std::string picture;
    std::string crop;
    BoardPictureOptions drawing;
    bool shows_ids = false;
    tool.text("GRAPH", "", graph_path, "A board.json, or a graph from 'mapbake export'", tools::required);
    tool.choice("QUERY", {"sites", "roads", "longest-road", "yield"}, request.query,
                "sites, roads, longest-road or yield");
    tool.text("--state", "FILE", request.state_path,
              "The players' roads, settlements and cities, and the blocked cells");
    tool.text("--player", "NAME", request.player, "Who asks, as the state calls them");
    tool.flag("--setup", request.is_setup, "sites: as at the start of a game, with no need of a road");
    tool.flag("--on-land", request.is_on_land, "roads: leave out those that touch only water");
    tool.integer("--roll", "N", request.roll, 1, highest_roll, "yield: the number that was rolled");
    tool.text("--join", "FILE.csv", join_path,
              "Resources and numbers for the cells, in the columns id, resource, number");
    tool.add_output("FILE", "Where the answer goes (default: standard output)", tools::Tool::Need::optional);
    tool.section("Picture");
    tool.text("--picture", "FILE", picture, "Draw the board, its pieces and the answer, as .png or .svg");
    tool.flag("--ids", shows_ids, "Show the id of every cell, site and road");
    tool.integer("--width", "PX", drawing.width, 16, limits::output_side, "The picture's width");
    tool.text("--crop", "X,Y,W,H", crop, "The part to draw, in the graph's pixels");
    tool.add_compression();
    const tools::EncodingOption encoding(tool);
    return tool.run(argc, argv, [&] {
        check_request(request, !picture.empty());
        request.player = decode_text(request.player, Encoding::utf8);
        if (picture.empty() && (shows_ids || drawing.width > 0 || !crop.empty()))
            throw UsageError("--ids, --width and --crop need --picture");
        drawing.is_svg = is_svg_name(picture);
        for (const char* name : board_files) tool.storage().protect(Path(graph_path).replace_filename(name));
        for (const std::string& input : {graph_path, request.state_path, join_path}) tool.storage().protect(input);
        OutputFile* const picture_file = picture.empty() ? nullptr : &tool.outputs().open(picture);
        OutputFile* const answer_file =
            request.query.empty() ? nullptr : &tool.outputs().open(tool.output.empty() ? "-" : tool.output);
        if (!crop.empty()) drawing.crop = parse_crop(crop);
        drawing.compression = tool.compression();

        Board board = load_board(graph_path, tool.storage());
        if (!join_path.empty())
            join_tiles(board, join_path, read_table_file(join_path, tool.storage(), encoding.name()).text,
                       tool.diagnostics);
        const BoardState state = request.state_path.empty()
                                     ? BoardState(board.graph)
                                     : load_state(request.state_path, board.graph, tool.diagnostics, tool.storage());
        warn_of_empty_answers(request, board, state, tool.diagnostics);
        if (!picture.empty()) warn_of_rough_picture(board.graph, graph_path, tool.diagnostics);
        tool.settle_warnings();
        tool.lap("read the files");
        JsonWriter json;
        BoardHighlight shown = answer(request, board, state, json.begin_object());
        shown.shows_ids = shows_ids;
        tool.lap("answer");
        if (picture_file != nullptr) {
            write_board_picture(*picture_file, board, state, shown, drawing, Font({}, tool.storage()));
            tool.targets.push_back(picture);
            tool.lap("draw the picture");
        }
        if (answer_file != nullptr) answer_file->write(json.end_object().take() + '\n');
        if (!tool.output.empty()) tool.targets.push_back(tool.output);
    });
}
