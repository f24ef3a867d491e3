#include "mapbake/board/queries.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "mapbake/graph/trail.hpp"

namespace mapbake {
namespace {

template <class T>
std::vector<T> sorted_once_each(std::vector<T> values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

template <class Ids>
bool touches_land(const Graph& graph, const Ids& cells) {
    return std::ranges::any_of(cells, [&](std::uint32_t id) { return !is_water(graph.cell(id).kind); });
}

bool is_open_site(const BoardState& state, int id) {
    const Site& site = state.graph().sites[id];
    return !state.is_settled(id) && touches_land(state.graph(), site.cells) &&
           std::ranges::none_of(site.neighbors, [&](int other) { return state.is_settled(other); });
}

std::vector<int> ends_of_roads(const Graph& graph, const Holdings& held) {
    std::vector<int> sites;
    for (const int road : held.roads)
        sites.insert(sites.end(), graph.roads[road].sites.begin(), graph.roads[road].sites.end());
    return sorted_once_each(std::move(sites));
}

}  // namespace

std::vector<int> setup_sites(const BoardState& state) {
    std::vector<int> sites;
    for (int id = 0; std::cmp_less(id, state.graph().sites.size()); ++id) {
        if (is_open_site(state, id)) sites.push_back(id);
    }
    return sites;
}

std::vector<int> legal_sites(const BoardState& state, std::string_view player) {
    std::vector<int> sites = ends_of_roads(state.graph(), state.holdings(player));
    std::erase_if(sites, [&](int id) { return !is_open_site(state, id); });
    return sites;
}

std::vector<int> legal_roads(const BoardState& state, std::string_view player, RoadGround ground) {
    const Graph& graph = state.graph();
    const Holdings& held = state.holdings(player);
    std::vector<int> starts = ends_of_roads(graph, held);
    std::erase_if(starts, [&](int site) { return state.is_settled(site); });
    for (const auto* own : {&held.settlements, &held.cities}) starts.insert(starts.end(), own->begin(), own->end());
    std::vector<int> roads;
    for (const int site : starts) {
        std::ranges::copy_if(graph.sites[site].roads, std::back_inserter(roads), [&](int road) {
            return !state.has_road(road) && (ground == RoadGround::any || touches_land(graph, graph.roads[road].cells));
        });
    }
    return sorted_once_each(std::move(roads));
}

std::vector<int> longest_road(const BoardState& state, std::string_view player) {
    const Graph& graph = state.graph();
    const std::set<int>& held = state.holdings(player).roads;
    const std::vector<int> roads(held.begin(), held.end());
    std::vector<Vec> vertices;
    std::unordered_map<int, int> vertex_by_site;
    const auto vertex_at = [&](int site) {
        const auto fresh = static_cast<int>(vertices.size());
        // At a rival's settlement, each road gets an end of its own.
        const int vertex =
            state.is_settled_by_rival(site, player) ? fresh : vertex_by_site.try_emplace(site, fresh).first->second;
        if (vertex == fresh) vertices.push_back(graph.sites[site].position);
        return vertex;
    };
    std::vector<Edge> edges;
    edges.reserve(roads.size());
    for (const int road : roads)
        edges.push_back({vertex_at(graph.roads[road].sites[0]), vertex_at(graph.roads[road].sites[1])});
    std::vector<int> trail = longest_trail(vertices, edges);
    for (int& edge : trail) edge = roads[edge];
    return trail;
}

Harvest harvest(const Board& board, const BoardState& state, int roll, std::optional<std::string_view> player) {
    Harvest result;
    const auto collect = [&](const std::string& name, int site, int amount) {
        for (const std::uint32_t id : board.graph.sites[site].cells) {
            const Tile& tile = board.tile(id);
            if (tile.number != roll || tile.number == 0 || tile.resource < 0 || state.blocked().contains(id)) continue;
            result.amounts[name][board.resources[tile.resource].name] += amount;
            result.cells.push_back(id);
            result.sites.push_back(site);
        }
    };
    for (const auto& [name, held] : state.players()) {
        if (player && name != *player) continue;
        for (const int site : held.settlements) collect(name, site, 1);
        for (const int site : held.cities) collect(name, site, 2);
    }
    result.cells = sorted_once_each(std::move(result.cells));
    result.sites = sorted_once_each(std::move(result.sites));
    return result;
}

}  // namespace mapbake
