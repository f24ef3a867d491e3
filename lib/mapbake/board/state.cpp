#include "mapbake/board/state.hpp"

#include <fmt/core.h>

#include <utility>

#include "mapbake/core/text.hpp"
#include "mapbake/graph/read_graph.hpp"

namespace mapbake {
namespace {

struct PieceKind {
    std::string_view name;
    /// Its member in a state file.
    std::string_view plural;
    std::set<int> Holdings::*held;
};

/// In the order of `Piece`.
constexpr std::array<PieceKind, 3> piece_kinds{{{"road", "roads", &Holdings::roads},
                                                {"settlement", "settlements", &Holdings::settlements},
                                                {"city", "cities", &Holdings::cities}}};

/// Calls `use` with each id of `list`, and says where an id was that it refuses.
void for_each_id(const JsonValue& list, const std::function<void(int)>& use) {
    if (list.is_null()) return;
    list.for_each_item([&](const JsonValue& item) {
        const int id = read_whole_number(item);
        try {
            use(id);
        } catch (const InputError& error) {
            item.fail(fmt::format("is impossible: {}", error.what()));
        }
    });
}

}  // namespace

void BoardState::place(Piece piece, std::string_view player, int id) {
    const bool is_road = piece == Piece::road;
    const std::string_view noun = is_road ? "road" : "site";
    const std::size_t count = is_road ? graph_->roads.size() : graph_->sites.size();
    if (id < 0 || std::cmp_greater_equal(id, count))
        throw InputError({},
                         fmt::format("there is no {} {}; the graph has {}, from 0", noun, id, counted(count, noun)));
    if (const auto [entry, is_new] = (is_road ? road_owners_ : site_owners_).emplace(id, player); !is_new) {
        const std::size_t there = is_road ? 0 : 1 + holdings(entry->second).cities.count(id);
        throw InputError({},
                         fmt::format("{} {} already has {}'s {}", noun, id, entry->second, piece_kinds.at(there).name));
    }
    add_player(player);
    (players_.find(player)->second.*piece_kinds.at(static_cast<std::size_t>(piece)).held).insert(id);
}

void BoardState::remove(Piece piece, int id) {
    const auto entry = (piece == Piece::road ? road_owners_ : site_owners_).extract(id);
    if (entry.empty()) return;
    Holdings& held = players_[entry.mapped()];
    if (piece == Piece::road) {
        held.roads.erase(id);
    } else {
        held.settlements.erase(id);
        held.cities.erase(id);
    }
}

void BoardState::set_blocked(int cell, bool is_blocked) {
    if (!graph_->find_cell(cell)) throw InputError({}, fmt::format("there is no cell {}", cell));
    if (is_blocked) blocked_.insert(cell);
    if (!is_blocked) blocked_.erase(cell);
}

void BoardState::add_player(std::string_view player) {
    if (!players_.contains(player)) players_.emplace(player, Holdings());
}

const Holdings& BoardState::holdings(std::string_view player) const {
    static const Holdings nothing;
    const auto found = players_.find(player);
    return found != players_.end() ? found->second : nothing;
}

bool BoardState::is_settled_by_rival(int site, std::string_view player) const {
    const auto found = site_owners_.find(site);
    return found != site_owners_.end() && found->second != player;
}

BoardState load_state(const Path& path, const Graph& graph, Diagnostics& diagnostics, Storage& storage) {
    const JsonFile file(path, storage);
    if (file.root().find("cells")) file.root().fail("is a graph, not a state");
    BoardState state(graph);
    const auto warn_of_repeat = [&](const std::string& what) {
        diagnostics.warn("repeated-key", {path.string()}, what + " more than once, and all of its lists count");
    };
    std::set<std::string> members;
    file.root().for_each_member([&](std::string_view key, const JsonValue& value) {
        const std::string name = to_lower(trim(key));
        const auto* const kind = std::ranges::find(piece_kinds, name, &PieceKind::plural);
        if (kind == piece_kinds.end() && name != "blocked") {
            return diagnostics.warn(
                "unknown-member", {path.string()},
                fmt::format("\"{}\" is ignored: a state has roads, settlements, cities and blocked", key));
        }
        if (!members.insert(name).second) warn_of_repeat(fmt::format("the state has \"{}\"", name));
        if (name == "blocked") return for_each_id(value, [&](int id) { state.set_blocked(id); });
        if (value.is_null()) return;
        std::set<std::string_view> players;
        value.for_each_member([&](std::string_view player, const JsonValue& list) {
            if (!players.insert(player).second) warn_of_repeat(fmt::format(R"("{}" has "{}")", name, player));
            state.add_player(player);
            for_each_id(list, [&](int id) { state.place(static_cast<Piece>(kind - piece_kinds.begin()), player, id); });
        });
    });
    std::map<std::string, std::string_view> spellings;
    for (const auto& [player, held] : state.players()) {
        if (const auto [other, is_new] = spellings.emplace(to_lower(trim(player)), player); !is_new) {
            diagnostics.warn("similar-players", {path.string()},
                             fmt::format("'{}' and '{}' are taken as two players", other->second, player));
        }
    }
    return state;
}

}  // namespace mapbake
