#include "mapbake/graph/graph.hpp"

#include <numeric>
#include <utility>

#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

/// Gives each of `items` the roads that name it. `owners(road)` are one or two indexes, which may be the same.
template <class Item, class Owners>
void gather_roads(std::vector<Item>& items, const std::vector<Road>& roads, std::vector<int>& lists,
                  const Owners& owners) {
    const auto for_each_link = [&](const auto& visit) {
        for (int index = 0; std::cmp_less(index, roads.size()); ++index) {
            const auto [one, other] = owners(roads[index]);
            visit(one, index);
            if (other != one) visit(other, index);
        }
    };
    std::vector<std::uint32_t> ends(items.size() + 1);
    for_each_link([&](std::size_t item, int /*road*/) { ++ends[item + 1]; });
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    lists.resize(ends.back());
    for (std::size_t item = 0; item < items.size(); ++item)
        items[item].roads = {lists.data() + ends[item], lists.data() + ends[item + 1]};
    for_each_link([&](std::size_t item, int road) { lists[ends[item]++] = road; });
}

/// Makes lists in one vector, which is given room for `most` values at once so that it never moves.
template <class T>
class ListMaker {
public:
    ListMaker(std::vector<T>& lists, std::size_t most) : lists_(lists) {
        lists.clear();
        lists.reserve(most);
    }

    template <class Values>
    void add(const Values& values, std::optional<T> but = {}) {
        for (const T value : values) {
            if (value != but) lists_.push_back(value);
        }
    }

    std::span<const T> finish() {
        const auto first = lists_.begin() + start_;
        std::sort(first, lists_.end());
        lists_.erase(std::unique(first, lists_.end()), lists_.end());
        return std::span(lists_).subspan(std::exchange(start_, lists_.size()));
    }

private:
    std::vector<T>& lists_;
    std::size_t start_ = 0;
};

void write_path(JsonWriter& json, const RoadPath& path) {
    json.key("left").integer(path.left).key("path").begin_array();
    for (const auto& line : path.lines) json.points(line, 3);
    json.end_array();
}

}  // namespace

std::optional<std::size_t> Graph::find_cell(std::int64_t id) const {
    if (cells.empty() || id < cells.front().id) return std::nullopt;
    const auto guess = static_cast<std::size_t>(id - cells.front().id);
    if (guess < cells.size() && cells[guess].id == id) return guess;
    const auto found = std::ranges::lower_bound(cells, id, {}, &Cell::id);
    if (found == cells.end() || found->id != id) return std::nullopt;
    return found - cells.begin();
}

void Graph::link() {
    gather_roads(sites, roads, index_lists_[0], [](const Road& road) { return road.sites; });
    gather_roads(cells, roads, index_lists_[1], [&](const Road& road) {
        return std::array{*find_cell(road.cells[0]), *find_cell(road.cells[1])};
    });
    const std::size_t road_ends = 2 * roads.size();
    ListMaker cell_sites(index_lists_[2], 2 * road_ends);
    ListMaker cell_neighbors(id_lists_[0], road_ends);
    for (Cell& own : cells) {
        for (const int road : own.roads) {
            cell_sites.add(roads[road].sites);
            cell_neighbors.add(roads[road].cells, own.id);
        }
        own.sites = cell_sites.finish();
        own.neighbors = cell_neighbors.finish();
    }
    ListMaker site_cells(id_lists_[1], 2 * road_ends);
    ListMaker site_neighbors(index_lists_[3], road_ends);
    std::size_t meetings = 0;
    for (int index = 0; std::cmp_less(index, sites.size()); ++index) {
        Site& site = sites[index];
        for (const int road : site.roads) {
            site_cells.add(roads[road].cells);
            site_neighbors.add(roads[road].sites, index);
        }
        site.cells = site_cells.finish();
        site.neighbors = site_neighbors.finish();
        meetings += site.roads.size() * site.roads.size();
    }
    ListMaker road_neighbors(index_lists_[4], 2 * meetings);
    for (int index = 0; std::cmp_less(index, roads.size()); ++index) {
        for (const int site : roads[index].sites) road_neighbors.add(sites[site].roads, index);
        roads[index].neighbors = road_neighbors.finish();
    }
}

void write_position(JsonWriter& json, Vec position) {
    json.begin_array().number(to_thousandths(position.x)).number(to_thousandths(position.y)).end_array();
}

void write_graph(OutputFile& file, JsonWriter& json, const Graph& graph,
                 const std::function<void(JsonWriter&, std::size_t)>& add_to_cell) {
    write_array(file, json.key("cells"), graph.cells.size(), [&](JsonWriter& item, std::size_t index) {
        const Cell& cell = graph.cells[index];
        write_position(
            item.begin_object().key("id").integer(cell.id).key("kind").string(name_of(cell.kind)).key("center"),
            cell.center);
        item.key("neighbors")
            .integers(cell.neighbors)
            .key("sites")
            .integers(cell.sites)
            .key("roads")
            .integers(cell.roads);
        add_to_cell(item, index);
        item.end_object();
    });
    write_array(file, json.key("sites"), graph.sites.size(), [&](JsonWriter& item, std::size_t index) {
        const Site& site = graph.sites[index];
        write_position(item.begin_object().key("id").integer(static_cast<std::int64_t>(index)).key("position"),
                       site.position);
        item.key("cells")
            .integers(site.cells)
            .key("roads")
            .integers(site.roads)
            .key("neighbors")
            .integers(site.neighbors)
            .end_object();
    });
    write_array(file, json.key("roads"), graph.roads.size(), [&](JsonWriter& item, std::size_t index) {
        const Road& road = graph.roads[index];
        item.begin_object()
            .key("id")
            .integer(static_cast<std::int64_t>(index))
            .key("sites")
            .integers(road.sites)
            .key("cells")
            .integers(road.cells);
        item.key("neighbors").integers(road.neighbors).key("length").number(to_thousandths(road.length));
        if (!graph.paths.empty()) write_path(item, graph.paths[index]);
        item.end_object();
    });
}

}  // namespace mapbake
