#include <doctest/doctest.h>

#include <numeric>

#include "mapbake/board/graph_outlines.hpp"
#include "mapbake/board/hex_board.hpp"
#include "mapbake/board/queries.hpp"
#include "mapbake/graph/traced_graph.hpp"
#include "mapbake/graph/trail.hpp"
#include "mapbake/vector/trace.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

Graph graph_of_hexes(const std::vector<Hex>& hexes) {
    return hex_graph(hexes, HexLayout(hexes, 10, Orientation::pointy));
}

/// With rings, roads between the same two sites, sites of four roads, and water.
Graph graph_of_pixels(Dice& dice) {
    Graph graph = traced_graph(trace(random_labels(dice, 9, 7), {.wrap = dice.roll(0, 1) == 0}));
    for (Cell& cell : graph.cells) cell.kind = all_kinds.at(dice.roll(0, 3));
    return graph;
}

/// Red's roads mostly grow from one another, so that they fork and loop.
BoardState random_game(const Graph& graph, Dice& dice, int most_roads) {
    BoardState state(graph);
    if (graph.roads.empty()) return state;
    const auto any = [&](const auto& list) { return dice.roll(0, static_cast<int>(list.size()) - 1); };
    std::vector<int> laid{any(graph.roads)};
    for (int tries = dice.roll(0, 4 * most_roads); tries > 0 && std::cmp_less(laid.size(), most_roads); --tries) {
        const auto beside = graph.roads[laid[any(laid)]].neighbors;
        const int road = beside.empty() || dice.roll(0, 19) == 0 ? any(graph.roads) : beside[any(beside)];
        if (state.has_road(road)) continue;
        state.place(Piece::road, dice.roll(0, 11) == 0 ? "blue" : "red", road);
        laid.push_back(road);
    }
    for (int count = dice.roll(0, 5); count > 0; --count) {
        const int site =
            dice.roll(0, 2) == 0 ? any(graph.sites) : graph.roads[laid[any(laid)]].sites.at(dice.roll(0, 1));
        const Piece piece = dice.roll(0, 2) == 0 ? Piece::city : Piece::settlement;
        if (!state.is_settled(site)) state.place(piece, dice.roll(0, 1) == 0 ? "red" : "blue", site);
    }
    return state;
}

bool is_held_by(const BoardState& state, std::string_view player, int site) {
    return state.holdings(player).settlements.contains(site) || state.holdings(player).cities.contains(site);
}

/// Tries every walk from every vertex. One may end at a vertex of `cuts`, but not pass it.
class EveryWalk {
public:
    explicit EveryWalk(std::vector<Edge> edges, std::set<int> cuts = {})
        : edges_(std::move(edges)), cuts_(std::move(cuts)), is_used_(edges_.size()) {
        for (int edge = 0; std::cmp_less(edge, edges_.size()); ++edge) {
            for (const int end : std::set(edges_[edge].begin(), edges_[edge].end())) ways_[end].push_back(edge);
        }
    }

    std::size_t longest() {
        std::size_t best = 0;
        for (const auto& [vertex, ways] : ways_) best = std::max(best, longest_from(vertex));
        return best;
    }

    [[nodiscard]] bool allows(const std::vector<int>& walk) const {
        if (walk.empty()) return true;
        const auto goes_from = [&](int at) {
            for (const int& edge : walk) {
                const auto [a, b] = edges_.at(edge);
                if ((at != a && at != b) || (&edge != walk.data() && cuts_.contains(at))) return false;
                at = a + b - at;
            }
            return true;
        };
        return std::set(walk.begin(), walk.end()).size() == walk.size() &&
               std::ranges::any_of(edges_.at(walk[0]), goes_from);
    }

private:
    std::size_t longest_from(int vertex) {
        std::size_t best = 0;
        for (const int edge : ways_[vertex]) {
            if (is_used_[edge]) continue;
            const int next = edges_[edge][0] + edges_[edge][1] - vertex;
            is_used_[edge] = true;
            best = std::max(best, 1 + (cuts_.contains(next) ? 0 : longest_from(next)));
            is_used_[edge] = false;
        }
        return best;
    }

    std::vector<Edge> edges_;
    std::set<int> cuts_;
    std::map<int, std::vector<int>> ways_;
    std::vector<bool> is_used_;
};

bool has_true_longest_road(const BoardState& state) {
    const std::set<int>& own = state.holdings("red").roads;
    std::vector<Edge> edges;
    edges.reserve(own.size());
    for (const int road : own) edges.push_back(state.graph().roads[road].sites);
    std::set<int> cuts = state.holdings("blue").settlements;
    cuts.insert(state.holdings("blue").cities.begin(), state.holdings("blue").cities.end());
    std::vector<int> walk = longest_road(state, "red");
    for (int& road : walk) road = static_cast<int>(std::distance(own.begin(), own.find(road)));
    EveryWalk search(edges, cuts);
    return search.allows(walk) && walk.size() == search.longest();
}

BoardState all_roads_red(const Graph& graph) {
    BoardState state(graph);
    for (int road = 0; std::cmp_less(road, graph.roads.size()); ++road) state.place(Piece::road, "red", road);
    return state;
}

/// By the rules as they are worded, with only the roads' own sites and cells.
struct RuleBook {
    const BoardState& state;

    [[nodiscard]] std::vector<int> roads_at(int site) const {
        return ids_where(state.graph().roads.size(),
                         [&](int id) { return std::ranges::count(state.graph().roads[id].sites, site) > 0; });
    }
    [[nodiscard]] bool is_dry(int road) const {
        return std::ranges::any_of(state.graph().cells, [&](const Cell& cell) {
            return !is_water(cell.kind) && std::ranges::count(state.graph().roads[road].cells, cell.id) > 0;
        });
    }
    [[nodiscard]] bool has_red_road(int site) const {
        return std::ranges::any_of(roads_at(site),
                                   [&](int road) { return state.holdings("red").roads.contains(road); });
    }
    [[nodiscard]] bool may_settle(int site) const {
        const auto is_crowded = [&](int road) {
            return std::ranges::any_of(state.graph().roads[road].sites, [&](int end) {
                return is_held_by(state, "red", end) || is_held_by(state, "blue", end);
            });
        };
        return std::ranges::none_of(roads_at(site), is_crowded) &&
               std::ranges::any_of(roads_at(site), [&](int road) { return is_dry(road); });
    }
    [[nodiscard]] bool may_build(int road) const {
        return !state.holdings("red").roads.contains(road) && !state.holdings("blue").roads.contains(road) &&
               std::ranges::any_of(state.graph().roads[road].sites, [&](int site) {
                   return is_held_by(state, "red", site) || (has_red_road(site) && !is_held_by(state, "blue", site));
               });
    }

    static std::vector<int> ids_where(std::size_t count, const std::function<bool(int)>& holds) {
        std::vector<int> ids(count);
        std::iota(ids.begin(), ids.end(), 0);
        std::erase_if(ids, std::not_fn(holds));
        return ids;
    }
};

/// How often the outline winds round the point.
int winding_round(const Outline& outline, Vec point) {
    const auto nodes = outline.nodes();
    int winding = 0;
    for (std::size_t i = 0, start = 0; i < nodes.size(); ++i) {
        if (nodes[i].role == Outline::Role::start) start = i;
        const bool is_last = i + 1 == nodes.size() || nodes[i + 1].role == Outline::Role::start;
        const Vec a = nodes[i].at - point;
        const Vec b = nodes[is_last ? start : i + 1].at - point;
        if ((a.y < 0) != (b.y < 0) && (cross(a, b) > 0) == (a.y < 0)) winding += a.y < 0 ? -1 : 1;
    }
    return winding;
}

}  // namespace

TEST_CASE("the longest road is that of a search of every walk, on thousands of games") {
    Dice dice(63);
    const std::array boards{graph_of_hexes(ring_hexes(1)), graph_of_hexes(ring_hexes(2)),
                            graph_of_hexes(ring_hexes(4))};
    int wrong = 0;
    for (int round = 0; round < 4500; ++round)
        wrong += has_true_longest_road(random_game(boards.at(round % 3), dice, 30)) ? 0 : 1;
    for (int map = 0; map < 100; ++map) {
        const Graph graph = graph_of_pixels(dice);
        for (int round = 0; round < 15; ++round) wrong += has_true_longest_road(random_game(graph, dice, 14)) ? 0 : 1;
    }
    CHECK(wrong == 0);
}

TEST_CASE("the longest trail is exact in any small network") {
    Dice dice(64);
    int wrong = 0;
    for (int round = 0; round < 2000; ++round) {
        const int count = dice.roll(1, 14);
        std::vector<Edge> edges(dice.roll(0, std::min(count + 4, 13)));
        for (Edge& edge : edges) edge = {dice.roll(0, count - 1), dice.roll(0, count - 1)};
        const std::vector<int> trail = longest_trail(std::vector<Vec>(count), edges);
        EveryWalk search(edges);
        wrong += search.allows(trail) && trail.size() == search.longest() ? 0 : 1;
    }
    CHECK(wrong == 0);
}

TEST_CASE("loops, figures of eight and rivals count properly") {
    const Graph one = graph_of_hexes(ring_hexes(0));
    BoardState loop = all_roads_red(one);
    loop.place(Piece::settlement, "blue", 0);
    loop.place(Piece::city, "red", 3);
    CHECK(longest_road(loop, "red").size() == 6);
    loop.place(Piece::city, "blue", 2);
    CHECK(longest_road(loop, "red") == std::vector{2, 3, 4, 5});
    loop.remove(Piece::city, 2);
    loop.remove(Piece::road, 2);
    CHECK(longest_road(loop, "red").size() == 3);
    CHECK(longest_road(loop, "blue").empty());
    CHECK(longest_road(all_roads_red(graph_of_hexes(rectangle_hexes(2, 1, Orientation::pointy))), "red").size() == 11);
    CHECK(has_true_longest_road(all_roads_red(graph_of_hexes(ring_hexes(1)))));
}

TEST_CASE("large networks are solved unless they are tangled, and then refused") {
    // A row of n hexes has 2n - 2 odd sites, in pairs at the ends of its inner roads. One pair may be the trail's ends.
    const Graph row = graph_of_hexes(rectangle_hexes(2000, 1, Orientation::pointy));
    CHECK(longest_road(all_roads_red(row), "red").size() == row.roads.size() - 1998);
    std::vector<Edge> path(200'000);
    for (int i = 0; std::cmp_less(i, path.size()); ++i) path[i] = {i, i + 1};
    CHECK(longest_trail(std::vector<Vec>(path.size() + 1), path).size() == path.size());
    // Of a board's 6r(r+1) odd sites, all but two lose half a road or more.
    for (const std::size_t r : {2, 3}) {
        const Graph graph = graph_of_hexes(ring_hexes(static_cast<int>(r)));
        std::vector<Edge> edges;
        for (const Road& road : graph.roads) edges.push_back(road.sites);
        const std::vector<int> trail = longest_road(all_roads_red(graph), "red");
        CHECK(EveryWalk(edges).allows(trail));
        CHECK(trail.size() == graph.roads.size() - 3 * r * (r + 1) + 1);
    }
    const Graph wide = graph_of_hexes(ring_hexes(12));
    CHECK(contains(error_of([&] { longest_road(all_roads_red(wide), "red"); }), "limit of 15 roads across"));
}

TEST_CASE("legal sites and roads follow the rules, on hex boards and traced maps") {
    Dice dice(65);
    std::vector<Hex> island = ring_hexes(1);
    add_sea(island);
    std::size_t offered = 0;
    for (int round = 0; round < 200; ++round) {
        const Graph graph = round % 2 == 0 ? graph_of_hexes(island) : graph_of_pixels(dice);
        const BoardState state = random_game(graph, dice, 12);
        const RuleBook rules{state};
        const std::size_t sites = graph.sites.size();
        const std::size_t roads = graph.roads.size();
        CHECK(setup_sites(state) == RuleBook::ids_where(sites, [&](int id) { return rules.may_settle(id); }));
        CHECK(legal_sites(state, "red") ==
              RuleBook::ids_where(sites, [&](int id) { return rules.has_red_road(id) && rules.may_settle(id); }));
        CHECK(legal_roads(state, "red") == RuleBook::ids_where(roads, [&](int id) { return rules.may_build(id); }));
        CHECK(legal_roads(state, "red", RoadGround::land) ==
              RuleBook::ids_where(roads, [&](int id) { return rules.may_build(id) && rules.is_dry(id); }));
        offered += legal_sites(state, "red").size();
    }
    CHECK(offered > 200);
}

TEST_CASE("a roll pays one for a settlement and two for a city, from each hex that is not blocked") {
    Board board{graph_of_hexes(ring_hexes(1))};
    board.resources = {{"wood"}, {"ore"}};
    board.tiles = {{0, 5}, {0, 5}, {1, 5}, {1, 9}, {-1, 5}, {1, 0}, {1, 4}};
    BoardState state(board.graph);
    REQUIRE(std::ranges::equal(board.graph.sites[0].cells, std::array{1U, 2U, 3U}));
    REQUIRE(std::ranges::equal(board.graph.sites[3].cells, std::array{1U, 5U, 6U}));
    state.place(Piece::city, "red", 0);
    state.place(Piece::settlement, "blue", 3);
    using Amounts = decltype(Harvest::amounts);
    CHECK(harvest(board, state, 5).amounts == Amounts{{"blue", {{"wood", 1}}}, {"red", {{"ore", 2}, {"wood", 4}}}});
    CHECK(harvest(board, state, 5, "blue").amounts == Amounts{{"blue", {{"wood", 1}}}});
    CHECK(harvest(board, state, 9).amounts.empty());
    CHECK(harvest(board, state, 0).amounts.empty());
    state.set_blocked(1);
    CHECK(harvest(board, state, 5).amounts == Amounts{{"red", {{"ore", 2}, {"wood", 2}}}});
    CHECK(harvest(board, state, 5).cells == std::vector{2U, 3U});
    state.set_blocked(1, false);
    CHECK(harvest(board, state, 5).sites == std::vector{0, 3});
}

TEST_CASE("an impossible state is refused with its cause") {
    const Folder folder;
    const Graph graph = graph_of_hexes(ring_hexes(0));
    Diagnostics diagnostics;
    const auto error = [&](std::string_view text) {
        folder.write("s.json", text);
        return error_of([&] { load_state(folder / "s.json", graph, diagnostics); });
    };
    CHECK(error(R"({"roads": {"a": [1, 6]}})") ==
          "s.json: roads.a[1] is impossible: there is no road 6; the graph has 6 roads, from 0");
    CHECK(contains(error(R"({"cities": {"a": [-1]}})"), "there is no site -1"));
    CHECK(contains(error(R"({"blocked": [0]})"), "blocked[0] is impossible: there is no cell 0"));
    CHECK(
        contains(error(R"({"roads": {"a": [1], "b": [1]}})"), "roads.b[0] is impossible: road 1 already has a's road"));
    CHECK(contains(error(R"({"cities": {"a": [2]}, "settlements": {"a": [2]}})"), "site 2 already has a's city"));
    CHECK(contains(error(R"({"roads": {"a": [1.5]}})"), "roads.a[0] must be a whole number"));
    CHECK(error(R"({"Roads": {"a": [1.0, "2"], "b": null}, "cities": null, "blocked": [1, 1]})") == "no error");
    CHECK(codes_of(diagnostics).empty());
    CHECK(error(R"({"road": {}, "cities": {"a": [], "A": []}})") == "no error");
    CHECK(codes_of(diagnostics) == "unknown-member similar-players");
    CHECK(contains(error(R"({"roads": {"a": [1], "a": [1]}})"), "road 1 already has"));
    for (const char* text : {R"({"roads": {"a": [1], "a": [2]}})", R"({"roads": {"a": [1]}, "Roads": {"b": [2]}})",
                             R"({"blocked": [1], "blocked": []})"}) {
        diagnostics = {};
        CHECK(error(text) == "no error");
        CHECK(codes_of(diagnostics) == "repeated-key");
    }
}

TEST_CASE("the outlines that a traced graph's paths give cover each cell's own pixels") {
    Dice dice(66);
    int wrong = 0;
    for (int round = 0; round < 120; ++round) {
        // Paths are coarse, so each label is a block, and is looked for at its middle.
        const int width = dice.roll(1, 8);
        const RunImage blocks = random_labels(dice, width, dice.roll(1, 8));
        const RunImage lookup =
            labels_from(3 * width, 3 * blocks.height(), [&](int x, int y) { return blocks.at(x / 3, y / 3); });
        const Board board{traced_graph(trace(lookup, {.wrap = round % 2 == 0})), lookup.width(), lookup.height()};
        for (const Cell& cell : board.graph.cells) {
            const Outline outline = cell_outline(board, cell);
            for (int i = 0; i < width * blocks.height(); ++i) {
                const Point block{i % width, i / width};
                const int expected = blocks.at(block.x, block.y) == cell.id ? 1 : 0;
                wrong += winding_round(outline, {3 * block.x + 1.5, 3 * block.y + 1.5}) != expected ? 1 : 0;
            }
        }
    }
    CHECK(wrong == 0);
}
