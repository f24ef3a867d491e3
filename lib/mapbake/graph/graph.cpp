#include "mapbake/graph/graph.hpp"

#include <algorithm>
#include <utility>

namespace mapbake {
namespace {

template <class... Lists>
void sort_and_drop_repeats(Lists&... lists) {
    ((std::ranges::sort(lists), lists.erase(std::unique(lists.begin(), lists.end()), lists.end())), ...);
}

template <class T, class Values>
void add_all_but(std::vector<T>& list, const Values& values, T own) {
    std::ranges::copy_if(values, std::back_inserter(list), [&](T value) { return value != own; });
}

double to_thousandths(double value) {
    return std::round(value * 1000) / 1000;
}

}  // namespace

void Graph::link() {
    for (int index = 0; std::cmp_less(index, roads.size()); ++index) {
        const Road& road = roads[index];
        for (const int site : road.sites) {
            sites[site].roads.push_back(index);
            sites[site].cells.insert(sites[site].cells.end(), road.cells.begin(), road.cells.end());
            add_all_but(sites[site].neighbors, road.sites, site);
        }
        for (const std::uint32_t id : road.cells) {
            Cell& cell = *std::ranges::lower_bound(cells, id, {}, &Cell::id);
            cell.roads.push_back(index);
            cell.sites.insert(cell.sites.end(), road.sites.begin(), road.sites.end());
            add_all_but(cell.neighbors, road.cells, id);
        }
    }
    for (Cell& cell : cells) sort_and_drop_repeats(cell.neighbors, cell.sites, cell.roads);
    for (Site& site : sites) sort_and_drop_repeats(site.cells, site.roads, site.neighbors);
    for (int index = 0; std::cmp_less(index, roads.size()); ++index) {
        Road& road = roads[index];
        for (const int site : road.sites) add_all_but(road.neighbors, sites[site].roads, index);
        sort_and_drop_repeats(road.cells, road.neighbors);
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
        item.key("neighbors").integers(road.neighbors).key("length").number(to_thousandths(road.length)).end_object();
    });
}

}  // namespace mapbake
