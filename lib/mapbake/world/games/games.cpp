#include "mapbake/world/games/games.hpp"

#include <algorithm>
#include <array>

namespace mapbake {
namespace {

bool is_found(const Game::Clue& clue, GameFiles& files) {
    constexpr std::size_t most_read = 20;
    const auto file = files.find(clue.path);
    auto scripts = file ? std::vector{*file} : files.list(clue.path);
    scripts.resize(std::min(scripts.size(), most_read));
    return std::ranges::any_of(
        scripts, [&](const GameFile& script) { return files.read(script.path).find(clue.word) != std::string::npos; });
}

}  // namespace

std::span<const Game> games() {
    static const std::array all{europa_universalis_4(), hearts_of_iron_4(), crusader_kings_3(),
                                imperator_rome(),       victoria_3(),       europa_universalis_5()};
    return all;
}

bool is_surely_game(GameFiles& files) {
    constexpr std::array signs{"map/default.map", "map_data/default.map", "in_game/map_data", "history/states"};
    return std::ranges::any_of(signs, [&](const char* path) { return files.has(path); });
}

const Game* recognise_game(GameFiles& files) {
    std::vector<const Game*> best;
    std::ptrdiff_t most = 1;
    for (const Game& game : games()) {
        const auto found =
            std::ranges::count_if(game.landmarks, [&](std::string_view path) { return files.has(path); });
        if (found > most) best.clear();
        if (found >= most) best.push_back(&game);
        most = std::max(most, found);
    }
    if (best.size() < 2) return best.empty() ? nullptr : best.front();
    return std::ranges::max(best, {}, [&](const Game* game) {
        return std::ranges::count_if(game->clues, [&](const Game::Clue& clue) { return is_found(clue, files); });
    });
}

}  // namespace mapbake
