#include "mapbake/graph/read_graph.hpp"

#include <fmt/core.h>

#include <limits>
#include <utility>

#include "mapbake/core/text.hpp"
#include "mapbake/formats/world_json.hpp"

namespace mapbake {
namespace {

/// The items of an array that has from `least` to two. A lone one is given twice.
template <class Read>
auto read_pair(const JsonValue& array, std::size_t least, const Read& read) {
    std::array<decltype(read(array)), 2> pair{};
    std::size_t count = 0;
    array.for_each_item([&](const JsonValue& item) {
        if (count++ < 2) pair = {count == 1 ? read(item) : pair[0], read(item)};
    });
    if (count < least || count > 2) array.fail(least == 2 ? "must have two items" : "must have one item or two");
    return pair;
}

double read_coordinate(const JsonValue& value) {
    if (std::abs(value.number()) > farthest_position)
        value.fail(fmt::format("must be from -{0} to {0}", farthest_position));
    return value.number();
}

Vec read_position(const JsonValue& value) {
    const auto [x, y] = read_pair(value, 2, read_coordinate);
    return {x, y};
}

void check_own_id(const JsonValue& item, std::size_t index) {
    const JsonValue id = item["id"];
    if (std::cmp_not_equal(read_whole_number(id), index))
        id.fail(fmt::format("must be {}: sites and roads are listed by their ids, from 0", index));
}

RoadPath read_path(const JsonValue& road, const JsonValue& lines, const RoadCells& cells) {
    const JsonValue left = road["left"];
    RoadPath path{.left = static_cast<std::uint32_t>(read_whole_number(left))};
    if (path.left != cells[0] && path.left != cells[1]) left.fail("must be one of the road's cells");
    lines.for_each_item([&](const JsonValue& line) {
        auto& points = path.lines.emplace_back();
        line.for_each_item([&](const JsonValue& point) { points.push_back(to_point(read_position(point))); });
        if (points.size() < 2) line.fail("must have two points or more");
    });
    return path;
}

void read_roads(const JsonValue& list, Graph& graph) {
    std::vector<std::uint8_t> degrees(graph.sites.size());
    const auto read_site = [&](const JsonValue& value) {
        const int id = read_whole_number(value);
        if (id < 0 || std::cmp_greater_equal(id, graph.sites.size()))
            value.fail(fmt::format("is {}, which is no site", id));
        return id;
    };
    const auto read_cell = [&](const JsonValue& value) {
        const int id = read_whole_number(value);
        if (!graph.find_cell(id)) value.fail(fmt::format("is {}, which is no cell", id));
        return static_cast<std::uint32_t>(id);
    };
    list.for_each_item([&](const JsonValue& item) {
        check_own_id(item, graph.roads.size());
        const auto sites = read_pair(item["sites"], 2, read_site);
        const auto [one, other] = read_pair(item["cells"], 1, read_cell);
        for (const int site : sites) {
            if (++degrees[site] > most_roads_at_a_site)
                item.fail(fmt::format("is one too many at site {}: the limit is {}", site, most_roads_at_a_site));
        }
        const auto stated = item.find("length");
        const Vec chord = graph.sites[sites[1]].position - graph.sites[sites[0]].position;
        graph.roads.push_back({sites, {one, other}, {}, stated ? std::abs(stated->number()) : length(chord)});
        if (const auto path = item.find("path")) graph.paths.push_back(read_path(item, *path, {one, other}));
    });
    if (!graph.paths.empty() && graph.paths.size() != graph.roads.size())
        list.fail("must all have a \"path\", or none of them");
}

}  // namespace

int read_whole_number(const JsonValue& value) {
    const double number = value.is_string() ? parse_number(trim(value.string())).value_or(0.5) : value.number();
    if (number != std::floor(number)) value.fail("must be a whole number");
    if (std::abs(number) > std::numeric_limits<int>::max()) value.fail("is too large");
    return static_cast<int>(number);
}

Graph read_graph(const JsonValue& root, const std::function<void(const JsonValue&)>& read_cell) {
    Graph graph;
    root["cells"].for_each_item([&](const JsonValue& item) {
        const JsonValue id = item["id"];
        const int number = read_whole_number(id);
        if (number < 0 || (!graph.cells.empty() && std::cmp_less_equal(number, graph.cells.back().id)))
            id.fail("is out of order: cells are listed by rising ids, from 0 or more");
        graph.cells.push_back(
            {static_cast<std::uint32_t>(number), read_kind(item["kind"]), read_position(item["center"])});
        read_cell(item);
    });
    root["sites"].for_each_item([&](const JsonValue& item) {
        check_own_id(item, graph.sites.size());
        graph.sites.push_back({read_position(item["position"])});
    });
    read_roads(root["roads"], graph);
    graph.link();
    return graph;
}

}  // namespace mapbake
