#include "mapbake/world/read_world.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/text.hpp"
#include "mapbake/world/games/games.hpp"
#include "mapbake/world/plain/plain_source.hpp"

namespace mapbake {
namespace {

namespace fs = std::filesystem;

/// The game that has the most of its landmarks among `files`.
const Game* recognise(GameFiles& files) {
    const Game* best = nullptr;
    std::ptrdiff_t most = 0;
    for (const Game& game : games()) {
        const auto found =
            std::ranges::count_if(game.landmarks, [&](std::string_view path) { return files.has(path); });
        if (found > most) {
            best = &game;
            most = found;
        }
    }
    return best;
}

World read_folders(const std::vector<Path>& sources, const ReadOptions& options, Diagnostics& diagnostics) {
    GameFiles files(sources, diagnostics);
    const auto named = std::ranges::find(games(), options.game, &Game::name);
    const Game* game = named != games().end() ? &*named : nullptr;
    if (options.game.empty()) game = recognise(files);
    if (game != nullptr) {
        GameReader reader(*game, files, options, diagnostics);
        game->read(reader);
        return reader.finish();
    }
    if (const auto plain = find_plain_source(files)) return read_plain_source(*plain, diagnostics);
    throw InputError({sources.front().string()},
                     "this is neither a game folder (with map/default.map, for example) nor a plain source (with "
                     "provinces.png); if it is a mod, name its base game's folder first");
}

World read_files(const std::vector<Path>& sources, const ReadOptions& options, Diagnostics& diagnostics) {
    if (!options.game.empty() && options.game != plain_game) {
        throw InputError({sources.front().string()}, "this is a file, and a game is read from its folder");
    }
    if (sources.size() > 3)
        throw UsageError("a plain source is at most three files: IMAGE PROVINCES.csv COUNTRIES.csv");
    PlainSource source{.image = sources[0]};
    if (sources.size() > 1) source.provinces = sources[1];
    if (sources.size() > 2) source.countries = sources[2];
    return read_plain_source(source, diagnostics);
}

}  // namespace

World read_world(const std::vector<Path>& sources, const ReadOptions& options, Diagnostics& diagnostics) {
    const auto names = known_games();
    if (!options.game.empty() && std::ranges::find(names, options.game) == names.end()) {
        throw UsageError(fmt::format("unknown game '{}'; the games are {}", options.game, join(names, ", ")));
    }
    if (sources.empty()) throw UsageError("name a game folder or a province image");
    for (const Path& source : sources) {
        std::error_code ignored;
        if (!fs::exists(source, ignored)) throw InputError({source.string()}, "there is no such file or folder");
    }
    World world = fs::is_directory(sources.front()) ? read_folders(sources, options, diagnostics)
                                                    : read_files(sources, options, diagnostics);
    if (options.wrap_x) world.wrap_x = *options.wrap_x;
    if (options.date && !world.date) {
        diagnostics.warn("no-history", {sources.front().string()},
                         "this source has no history, so the date changes nothing");
    }
    return world;
}

std::vector<std::string> known_games() {
    std::vector<std::string> names;
    for (const Game& game : games()) names.emplace_back(game.name);
    names.emplace_back(plain_game);
    return names;
}

}  // namespace mapbake
