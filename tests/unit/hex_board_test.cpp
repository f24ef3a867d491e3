#include "mapbake/board/hex_board.hpp"

#include <doctest/doctest.h>

#include <map>
#include <set>

#include "mapbake/board/board_folder.hpp"
#include "mapbake/board/board_json.hpp"
#include "mapbake/board/shape_file.hpp"
#include "mapbake/graph/traced_graph.hpp"
#include "mapbake/vector/trace.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

constexpr std::array both_orientations{Orientation::pointy, Orientation::flat};

HexBoard dealt_board(const std::vector<Hex>& hexes, std::uint64_t seed, std::string_view table = default_deal_table) {
    return make_hex_board(hexes, HexLayout(hexes, 20, Orientation::pointy), parse_deal_table("deal.csv", table), seed);
}

/// With holes and islands.
std::vector<Hex> ragged_hexes(Dice& dice, Orientation orientation) {
    const int columns = dice.roll(1, 7);
    std::vector<Hex> hexes = rectangle_hexes(columns, dice.roll(1, 6), orientation);
    hexes.erase(std::remove_if(hexes.begin() + 1, hexes.end(), [&](const Hex&) { return dice.roll(0, 3) == 0; }),
                hexes.end());
    return hexes;
}

/// The ids of the points that are `distance` from `from`.
std::vector<int> ids_at_distance(const std::vector<Vec>& points, Vec from, double distance, int first_id = 0) {
    std::vector<int> ids;
    for (int index = 0; std::cmp_less(index, points.size()); ++index) {
        if (std::abs(length(points[index] - from) - distance) < 1e-6) ids.push_back(index + first_id);
    }
    return ids;
}

/// The lists that differ from what distances alone say.
int count_wrong_links(const Graph& graph, double size) {
    std::vector<Vec> centers;
    std::vector<Vec> corners;
    std::vector<Vec> middles;
    for (const Cell& cell : graph.cells) centers.push_back(cell.center);
    for (const Site& site : graph.sites) corners.push_back(site.position);
    for (const Road& road : graph.roads) middles.push_back((corners[road.sites[0]] + corners[road.sites[1]]) * 0.5);
    const double apothem = size * std::sqrt(0.75);
    int wrong = 0;
    const auto expect = [&](const auto& list, const std::vector<int>& ids) {
        wrong += std::ranges::equal(list, ids, [](auto a, int b) { return std::cmp_equal(a, b); }) ? 0 : 1;
    };
    for (const Cell& cell : graph.cells) {
        expect(cell.neighbors, ids_at_distance(centers, cell.center, 2 * apothem, 1));
        expect(cell.sites, ids_at_distance(corners, cell.center, size));
        expect(cell.roads, ids_at_distance(middles, cell.center, apothem));
        wrong += cell.sites.size() == 6 && cell.roads.size() == 6 ? 0 : 1;
    }
    for (const Site& site : graph.sites) {
        expect(site.cells, ids_at_distance(centers, site.position, size, 1));
        expect(site.roads, ids_at_distance(middles, site.position, size / 2));
        std::set<int> beyond;
        for (const int road : site.roads)
            beyond.insert(ids_at_distance(corners, middles[road] * 2 - site.position, 0).at(0));
        expect(site.neighbors, {beyond.begin(), beyond.end()});
    }
    for (std::size_t id = 0; id < graph.roads.size(); ++id) {
        expect(graph.roads[id].sites, ids_at_distance(corners, middles[id], size / 2));
        expect(graph.roads[id].cells, ids_at_distance(centers, middles[id], apothem, 1));
        expect(graph.roads[id].neighbors, ids_at_distance(middles, middles[id], apothem));
    }
    return wrong;
}

/// Each pixel's hex, with `outside_id` where there is none.
RunImage hex_lookup(const std::vector<Hex>& hexes, const HexLayout& layout, std::uint32_t outside_id) {
    std::vector<std::uint32_t> ids{outside_id};
    while (ids.size() <= hexes.size()) ids.push_back(static_cast<std::uint32_t>(ids.size()));
    Image image = to_image(hex_image(HexIndex(hexes), layout, ids));
    return read_runs(image);
}

int count_touching(const Board& board, const std::set<int>& numbers) {
    return static_cast<int>(std::ranges::count_if(board.graph.roads, [&](const Road& road) {
        return road.cells.size() == 2 && numbers.contains(board.tile(road.cells[0]).number) &&
               numbers.contains(board.tile(road.cells[1]).number);
    }));
}

/// How many hexes have each resource, and the numbers in order. Sea must have neither, and desert no number.
std::pair<std::map<std::string, int>, std::vector<int>> take_stock(const HexBoard& board) {
    std::map<std::string, int> resources;
    std::vector<int> numbers;
    int misfits = 0;
    for (std::size_t index = 0; index < board.hexes.size(); ++index) {
        const auto [resource, number] = board.tiles[index];
        const std::string name = resource < 0 ? "" : board.resources[resource].name;
        ++resources[name];
        if (number != 0) numbers.push_back(number);
        const bool is_sea = board.hexes[index].kind == Kind::sea;
        misfits += name.empty() != is_sea || (number == 0) != (is_sea || name == "desert") ? 1 : 0;
    }
    CHECK(misfits == 0);
    return {resources, numbers};
}

std::string shape_error(std::string_view text) {
    return error_of([&] { parse_shape("s.txt", text, Orientation::pointy); });
}

}  // namespace

TEST_CASE("r rings have 3r(r+1)+1 hexes, 6(r+1)^2 sites and 3(r+1)(3r+2) roads, and a ring more keeps their ids") {
    Graph before;
    for (std::size_t r = 0; r <= 50; ++r) {
        const std::vector<Hex> hexes = ring_hexes(static_cast<int>(r));
        Graph graph = hex_graph(hexes, HexLayout(hexes, 10, both_orientations.at(r / 26)));
        CHECK(graph.cells.size() == 3 * r * (r + 1) + 1);
        CHECK(graph.sites.size() == 6 * (r + 1) * (r + 1));
        CHECK(graph.roads.size() == 3 * (r + 1) * (3 * r + 2));
        CHECK(
            std::equal(before.cells.begin(), before.cells.end(), graph.cells.begin(), [](const Cell& a, const Cell& b) {
                return a.id == b.id && std::ranges::equal(a.sites, b.sites) && std::ranges::equal(a.roads, b.roads);
            }));
        CHECK(std::equal(before.roads.begin(), before.roads.end(), graph.roads.begin(),
                         [](const Road& a, const Road& b) { return a.sites == b.sites; }));
        before = std::move(graph);
    }
}

TEST_CASE("a ring of sea has the places and ids of one more ring") {
    for (const int rings : {0, 1, 2, 9}) {
        std::vector<Hex> hexes = ring_hexes(rings);
        add_sea(hexes);
        CHECK(std::ranges::equal(hexes, ring_hexes(rings + 1), {}, &Hex::at, &Hex::at));
        CHECK(std::ranges::count(hexes, Kind::sea, &Hex::kind) == 6 * (rings + 1));
    }
}

TEST_CASE("every link of a hex board is what the distances say") {
    Dice dice(60);
    for (int round = 0; round < 40; ++round) {
        const Orientation orientation = both_orientations.at(round % 2);
        std::vector<Hex> hexes = round < 8 ? ring_hexes(round / 2) : ragged_hexes(dice, orientation);
        if (round % 5 == 0) add_sea(hexes);
        const double size = dice.roll(8, 200) / 2.0;
        const Graph graph = hex_graph(hexes, HexLayout(hexes, size, orientation));
        CHECK(count_wrong_links(graph, size) == 0);
        const Vec spoke = graph.sites[0].position - graph.cells[0].center;
        CHECK((std::abs(spoke.x) < 1e-9) == (orientation == Orientation::pointy));
    }
}

TEST_CASE("each pixel belongs to the nearest hex, and tracing the pixels gives the board's neighbours") {
    Dice dice(61);
    for (int round = 0; round < 60; ++round) {
        const Orientation orientation = both_orientations.at(round % 2);
        const std::vector<Hex> hexes = round % 3 == 0 ? ring_hexes(round % 5) : ragged_hexes(dice, orientation);
        const HexLayout layout(hexes, 4 + round * round / 200.0, orientation);
        const Graph graph = hex_graph(hexes, layout);
        constexpr std::uint32_t water = 9999;
        const RunImage lookup = hex_lookup(hexes, layout, water);
        int strays = 0;
        lookup.for_each_run([&](int y, int start, const Run& run) {
            for (const int x : {start, run.end - 1}) {
                const auto distance = [&](const Cell& cell) { return length(cell.center - Vec{x + 0.5, y + 0.5}); };
                const double least = distance(std::ranges::min(graph.cells, {}, distance));
                const bool is_right = run.value == water
                                          ? least > 0.866 * layout.size()
                                          : distance(graph.cell(run.value)) < std::min(least, layout.size()) + 1e-6;
                strays += is_right ? 0 : 1;
            }
        });
        CHECK(strays == 0);
        const Graph traced = traced_graph(trace(lookup));
        REQUIRE(traced.cells.size() == hexes.size() + 1);
        for (const Cell& cell : graph.cells) {
            std::vector<std::uint32_t> expected(cell.neighbors.begin(), cell.neighbors.end());
            if (expected.size() < 6) expected.push_back(water);
            CHECK(std::ranges::equal(traced.cell(cell.id).neighbors, expected));
        }
    }
}

TEST_CASE("a traced board has one straight line for each road") {
    Dice dice(67);
    for (int size = 14; size <= 48; ++size) {
        const Orientation orientation = both_orientations.at(dice.roll(0, 1));
        for (const auto& hexes : {ring_hexes(3), rectangle_hexes(6, 4, orientation), ragged_hexes(dice, orientation)}) {
            const HexLayout layout(hexes, size, orientation);
            const Borders borders = trace(hex_lookup(hexes, layout, 0));
            const auto frame = std::ranges::count(borders.arcs, outside, &Arc::right);
            INFO("size ", size);
            CHECK(std::ranges::all_of(borders.curves, &Curve::is_line));
            CHECK(std::ssize(borders.curves) - frame == std::ssize(hex_graph(hexes, layout).roads));
        }
    }
}

TEST_CASE("a deal keeps the table's shares on any board, and never has the likeliest numbers side by side") {
    const std::map<std::string, double> shares{{"wood", 4}, {"wool", 4}, {"grain", 4},
                                               {"clay", 3}, {"ore", 3},  {"desert", 1}};
    Dice dice(62);
    std::set<std::vector<int>> deals;
    for (int seed = 0; seed < 600; ++seed) {
        std::vector<Hex> hexes =
            seed % 2 == 0 ? ragged_hexes(dice, Orientation::pointy) : ring_hexes(seed < 200 ? 2 : seed % 13);
        const auto land = static_cast<double>(hexes.size());
        if (seed % 3 == 0) add_sea(hexes);
        const HexBoard board = dealt_board(hexes, seed);
        CHECK(count_touching(board, {6, 8}) == 0);
        auto [resources, numbers] = take_stock(board);
        for (const auto& [name, share] : shares) CHECK(std::abs(resources[name] - land * share / 19) < 1);
        for (int number = 2; number <= 12; ++number) {
            const double share = number == 7 ? 0 : 2 - static_cast<int>(number == 2 || number == 12);
            const double due = static_cast<double>(numbers.size()) * share / 18;
            CHECK(std::abs(static_cast<double>(std::ranges::count(numbers, number)) - due) < (land == 19 ? 0.1 : 1.5));
        }
        if (seed < 200 && seed % 2 == 1) deals.insert(numbers);
    }
    CHECK(deals.size() == 100);
}

TEST_CASE("a seed's deal is the same on every platform and in every release") {
    const HexBoard board = dealt_board(ring_hexes(2), 7);
    std::string deal;
    for (const auto [resource, number] : board.tiles)
        deal += board.resources[resource].name + std::to_string(number) + " ";
    CHECK(deal ==
          "wood11 wood6 wood3 wood8 grain9 ore10 wool12 wool5 clay4 grain8 grain2 desert0 clay9 ore5 grain6 wool10 "
          "ore3 wool4 clay11 ");
}

TEST_CASE("a table says which numbers stay apart, or its dice do, and a third always fit") {
    const std::string head = "kind,value,count,apart\nresource,gold,1\n";
    CHECK(count_touching(dealt_board(ring_hexes(9), 1, head + "number,1,1,yes\nnumber,2,2,no"), {1}) == 0);
    CHECK(count_touching(dealt_board(ring_hexes(2), 1, head + "number,6,1,no"), {6}) == 42);
    CHECK(contains(error_of([&] { dealt_board(ring_hexes(3), 1, head + "number,1,1,yes\nnumber,2,1,no"); }),
                   "no way to keep"));
    std::string three_dice = "kind,value,count\nresource,gold,1\n";
    for (int number = 3; number <= 18; ++number) three_dice += "number," + std::to_string(number) + ",1\n";
    const HexBoard board = dealt_board(ring_hexes(12), 1, three_dice);
    CHECK(count_touching(board, {10, 11}) == 0);
    CHECK(count_touching(board, {6, 8}) > 0);
}

TEST_CASE("a bad deal table is refused at its line") {
    const auto error = [](const std::string& rows) {
        return error_of([&] { parse_deal_table("d.csv", "kind,value,count\n" + rows); });
    };
    CHECK(error("resource,wood,1\nresource,Wood,2") == "d.csv:3: the resource 'wood' is already in line 2");
    CHECK(contains(error("resource,wood,1.5"), "d.csv:2: '1.5' in the column count"));
    CHECK(contains(error("resource,wood,1\nnumber,six,1"), "d.csv:3: 'six' in the column value"));
    CHECK(contains(error("token,6,1"), "d.csv:2: 'token' is no kind of row"));
    CHECK(contains(error("resource,wood,0\nnumber,6,1"), "d.csv:1: the table needs a resource"));
}

TEST_CASE("a shape is read as it is drawn") {
    const auto places = [](std::string_view text, Orientation orientation = Orientation::pointy) {
        std::vector<Hex> hexes = parse_shape("s.txt", text, orientation);
        const Axial first = hexes[0].at;
        for (Hex& hex : hexes) hex.at = hex.at + Axial{-first.q, -first.r};
        return hexes;
    };
    const std::vector<Hex> ring{{{0, 0}}, {{1, 0}}, {{-1, 1}}, {{1, 1}, Kind::sea}, {{-1, 2}}, {{0, 2}}};
    for (const char* text :
         {" # #\n#   ~\n # #", "\xEF\xBB\xBF\r\n// ring\r\n    x X \r\n   # . ~ // bay\r\n    # #\r\n\r\n",
          ".##\n#.~\n.##", "  . # #\n  # . ~\n  . # #\n"})
        CHECK(places(text) == ring);
    for (const Orientation orientation : both_orientations)
        CHECK(places("####\n####\n####", orientation) == rectangle_hexes(4, 3, orientation));
    CHECK(places("#\n.\n#") == std::vector<Hex>{{{0, 0}}, {{-1, 2}}});

    CHECK(contains(shape_error(" # #\n# #  #"), "s.txt:2:6: this hex is half a step out of line"));
    CHECK(contains(shape_error(" ##\n###"), "s.txt:1:1: line 1 has marks with no space"));
    CHECK(contains(shape_error("##\n\n##"), "s.txt:2: a blank line"));
    CHECK(contains(shape_error("# my island\n##"), "s.txt:1:3: 'm' is no mark"));
    CHECK(contains(shape_error("#\t#"), "s.txt:1:2: a tab"));
    CHECK(contains(shape_error("..\n"), "no hexes"));
    CHECK(contains(shape_error(std::string(2001, '#')), "s.txt:1:2001: too many hexes"));
}

TEST_CASE("a board survives its file, and its folder knows its own files") {
    const Folder folder;
    std::vector<Hex> hexes = ring_hexes(2);
    add_sea(hexes);
    const HexBoard board = dealt_board(hexes, 3);
    const auto save = [&] {
        OutputSet outputs(disk());
        write_board_folder(outputs.folder(folder.path(), board_folder_rules(false)), board);
        outputs.commit();
    };
    save();
    const Board again = load_board(folder / "board.json");
    CHECK(again.tiles == board.tiles);
    CHECK(std::ranges::equal(again.resources, board.resources, {}, &Resource::color, &Resource::color));
    CHECK(std::ranges::equal(again.graph.cells, board.graph.cells, {}, &Cell::kind, &Cell::kind));
    CHECK(std::ranges::equal(again.graph.sites, board.graph.sites, [](const Site& a, const Site& b) {
        return length(a.position - b.position) < 1e-3 && std::ranges::equal(a.cells, b.cells) &&
               std::ranges::equal(a.roads, b.roads);
    }));
    CHECK(error_of(save) == "no error");
    folder.write("provinces.csv", disk().read(folder / "provinces.csv") + "\n");
    CHECK(error_of(save) == "provinces.csv: this file was changed after hexboard wrote it");
}
