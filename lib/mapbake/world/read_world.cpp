#include "mapbake/world/read_world.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/text.hpp"
#include "mapbake/world/games/games.hpp"
#include "mapbake/world/history.hpp"
#include "mapbake/world/plain/join_table.hpp"
#include "mapbake/world/plain/plain_source.hpp"

namespace mapbake {

struct History::Memory {
    std::optional<GameFiles> files;
    ParsedFiles parsed;
};

namespace {

/// Reads a game, or else finds the files of a plain source.
void read_folders(const std::vector<Path>& sources, const ReadOptions& options, Diagnostics& diagnostics,
                  Storage& storage, Reading& reading, bool is_traced, History::Memory* memory) {
    for (const Path& source : sources) {
        if (storage.type_of(source) == FileType::file && !is_mod_file(source, storage))
            throw InputError({source.string()}, "a mod must be a folder or a .mod file");
    }
    std::optional<GameFiles> own_files;
    std::optional<GameFiles>& kept = memory != nullptr ? memory->files : own_files;
    GameFiles& files = kept ? *kept : kept.emplace(sources, storage, diagnostics);
    if (memory != nullptr) files.keep_contents();
    reading.layers = files.layers();
    const auto named = std::ranges::find(games(), options.game, &Game::name);
    const Game* game = named != games().end() ? &*named : nullptr;
    if (options.game.empty()) game = recognise_game(files);
    if (game != nullptr)
        return GameReader(*game, files, options, diagnostics, reading, is_traced,
                          memory != nullptr ? &memory->parsed : nullptr)
            .read();
    reading.plain = find_plain_source(files);
    if (reading.plain) return;
    throw InputError({sources.front().string()},
                     fmt::format("this is neither a game folder (with map/default.map, for example) nor a plain source "
                                 "(with provinces.png); if it is a mod, {}",
                                 options.is_partial ? "name its game" : "name its base game's folder first"),
                     options.is_partial ? "unknown-game" : "");
}

PlainSource name_plain_files(const std::vector<Path>& sources, const ReadOptions& options) {
    if (!options.game.empty() && options.game != plain_game) {
        throw InputError({sources.front().string()}, "this is a file, and a game is read from its folder");
    }
    if (sources.size() > 3)
        throw UsageError("a plain source is at most three files: IMAGE PROVINCES.csv COUNTRIES.csv");
    PlainSource source{.image = sources[0]};
    if (sources.size() > 1) source.provinces = sources[1];
    if (sources.size() > 2) source.countries = sources[2];
    return source;
}

Reading read(const std::vector<Path>& sources, const ReadOptions& options, Diagnostics& diagnostics, Storage& storage,
             std::optional<Ledger> trace, History::Memory* memory = nullptr) {
    const auto names = known_games();
    if (!options.game.empty() && std::ranges::find(names, options.game) == names.end()) {
        throw UsageError(fmt::format("unknown game '{}'; the games are {}", options.game, join(names, ", ")));
    }
    if (sources.empty()) throw UsageError("name a game folder or a province image");
    for (const Path& source : sources) {
        if (!storage.exists(source)) throw InputError({source.string()}, "there is no such file or folder");
    }
    const bool is_traced = trace.has_value();
    Reading reading;
    if (is_traced) reading.ledger = std::move(*trace);
    Ledger* ledger = is_traced ? &reading.ledger : nullptr;
    if (storage.type_of(sources.front()) == FileType::folder || is_mod_file(sources.front(), storage)) {
        read_folders(sources, options, diagnostics, storage, reading, is_traced, memory);
    } else {
        reading.plain = name_plain_files(sources, options);
    }
    if (reading.plain) reading.world = read_plain_source(*reading.plain, options, storage, diagnostics, ledger);
    World& world = reading.world;
    for (const auto& image : world.images) storage.protect(image.second);
    for (const std::string& table : options.joins) join_table(world, table, storage, diagnostics, ledger);
    add_realms(world);
    if (reading.plain && std::ranges::all_of(world.owners(), &std::string::empty)) world.default_mode = province_mode;
    if (options.wrap_x) world.wrap_x = *options.wrap_x;
    if (options.date && !world.date) {
        diagnostics.warn("no-history", {sources.front().string()},
                         "this source has no history, so the date changes nothing");
    }
    return reading;
}

}  // namespace

World read_world(const std::vector<Path>& sources, const ReadOptions& options, Diagnostics& diagnostics,
                 Storage& storage) {
    return read(sources, options, diagnostics, storage, std::nullopt).world;
}

Reading read_with_ledger(const std::vector<Path>& sources, const ReadOptions& options, Diagnostics& diagnostics,
                         Storage& storage, Ledger::Filter filter) {
    return read(sources, options, diagnostics, storage, Ledger(std::move(filter)));
}

History::History(std::vector<Path> sources, ReadOptions options, Diagnostics& diagnostics, Storage& storage)
    : sources_(std::move(sources)),
      options_(std::move(options)),
      diagnostics_(diagnostics),
      storage_(storage),
      memory_(std::make_unique<Memory>()),
      first_(read(sources_, options_, diagnostics, storage, std::nullopt, memory_.get()).world) {
    options_.game = first_.game;
}

History::~History() = default;

World History::at(Date date, Diagnostics& found) {
    options_.date = date;
    return read(sources_, options_, found, storage_, std::nullopt, memory_.get()).world;
}

void History::tell_new(const Diagnostics& found) {
    const auto is_new = [&](const Warning& warning) {
        return told_.insert(to_string(warning.where) + warning.message).second;
    };
    for (const Warning& warning : diagnostics_.warnings()) is_new(warning);
    for (const Warning& warning : found.warnings()) {
        if (is_new(warning)) diagnostics_.warn(warning.code, warning.where, warning.message);
    }
}

std::vector<std::string> known_games() {
    std::vector<std::string> names;
    for (const Game& game : games()) names.emplace_back(game.name);
    names.emplace_back(plain_game);
    return names;
}

}  // namespace mapbake
