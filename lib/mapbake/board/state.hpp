#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/graph/graph.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

enum class Piece { road, settlement, city };

/// One player's pieces, by the ids of their roads and sites.
struct Holdings {
    std::set<int> roads;
    std::set<int> settlements;
    std::set<int> cities;
};

/// The pieces on a graph. It holds nothing for empty places, so its size follows the game and not the board.
/// The graph must outlive it.
class BoardState {
public:
    explicit BoardState(const Graph& graph) : graph_(&graph) {}

    /// Throws InputError if there is no such place, or it is taken. The rules of play are not checked.
    void place(Piece piece, std::string_view player, int id);
    /// Takes away whatever is on this road or, for the other pieces, on this site.
    void remove(Piece piece, int id);
    /// Throws InputError if there is no such cell.
    void set_blocked(int cell, bool is_blocked = true);
    /// For one who has no pieces yet.
    void add_player(std::string_view player);

    [[nodiscard]] const Graph& graph() const { return *graph_; }
    [[nodiscard]] const std::map<std::string, Holdings, std::less<>>& players() const { return players_; }
    /// Nothing, for a name that is no player's.
    [[nodiscard]] const Holdings& holdings(std::string_view player) const;
    [[nodiscard]] const std::set<std::uint32_t>& blocked() const { return blocked_; }
    [[nodiscard]] bool has_road(int road) const { return road_owners_.contains(road); }
    /// With a settlement or a city.
    [[nodiscard]] bool is_settled(int site) const { return site_owners_.contains(site); }
    [[nodiscard]] bool is_settled_by_rival(int site, std::string_view player) const;

private:
    const Graph* graph_;
    std::map<std::string, Holdings, std::less<>> players_;
    std::unordered_map<int, std::string> road_owners_;
    std::unordered_map<int, std::string> site_owners_;
    std::set<std::uint32_t> blocked_;
};

/// Reads a state file. An unknown or repeated member gets a warning. Throws InputError for an impossible state.
BoardState load_state(const Path& path, const Graph& graph, Diagnostics& diagnostics,
                      Storage& storage = Storage::unrecorded());

}  // namespace mapbake
