// Times the library's calls on a board of some rings, in CPU seconds, and prints them as JSON. The game is the same on
// every board, since adding rings keeps the ids.

#include <ctime>
#include <limits>

#include "common/tool.hpp"
#include "mapbake/board/hex_board.hpp"
#include "mapbake/board/queries.hpp"

namespace {

using namespace mapbake;

/// For one call, in the best of some runs.
template <class Work>
double cpu_seconds(int calls, const Work& work, int runs = 5) {
    double best = std::numeric_limits<double>::infinity();
    for (int run = 0; run < runs; ++run) {
        const std::clock_t start = std::clock();
        for (int call = 0; call < calls; ++call) work();
        best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / calls);
    }
    return best;
}

/// Late in a game within two rings: four players with 15 roads each, of which the first has loops.
BoardState late_game(const Graph& graph) {
    const std::array players{"red", "blue", "white", "orange"};
    BoardState state(graph);
    for (int road = 0; road < 60; ++road) state.place(Piece::road, players.at(road / 15), road);
    for (int turn = 0; turn < 12; ++turn) {
        const std::vector<int> open = setup_sites(state);
        state.place(turn < 8 ? Piece::settlement : Piece::city, players.at(turn / 3), open.front());
    }
    return state;
}

}  // namespace

int main(int argc, char** argv) {
    tools::Tool tool("board-timer", "Times a hex board's graph, and queries on it.",
                     {"mapbake-board-timer --rings 577"});
    int rings = 0;
    tool.integer("--rings", "N", rings, 3, hex_limits::rings, "The board's rings", tools::required);
    return tool.run(argc, argv, [&] {
        const std::vector<Hex> hexes = ring_hexes(rings);
        const HexLayout layout(hexes, 16, Orientation::pointy);
        JsonWriter json;
        json.begin_object().key("hexes").integer(std::ssize(hexes));
        // Once only: a second graph would reuse the first one's memory if it is small, but not if it is large.
        json.key("graph").number(cpu_seconds(
            1, [&] { hex_graph(hexes, layout); }, 1));

        HexBoard board = make_hex_board(hexes, layout, parse_deal_table("", default_deal_table), 1);
        // The deal differs from board to board, so the hexes in play get the same tiles on all.
        for (int index = 0; index < 37; ++index) board.tiles[index] = {index % 5, 4 + index % 5};
        const BoardState state = late_game(board.graph);
        constexpr int calls = 5000;
        json.key("sites").number(cpu_seconds(calls, [&] { legal_sites(state, "orange"); }));
        json.key("roads").number(cpu_seconds(calls, [&] { legal_roads(state, "orange"); }));
        json.key("longest-road").number(cpu_seconds(calls, [&] { longest_road(state, "red"); }));
        json.key("yield").number(cpu_seconds(calls, [&] { harvest(board, state, 8); }));
        write_file("-", json.end_object().take() + '\n');
    });
}
