#include "mapbake/world/read_world.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/text.hpp"
#include "mapbake/world/games/games.hpp"
#include "mapbake/world/history.hpp"
#include "mapbake/world/plain/file_roles.hpp"
#include "mapbake/world/plain/join_table.hpp"
#include "mapbake/world/plain/plain_source.hpp"
#include "mapbake/world/plain/unused_files.hpp"

namespace mapbake {

struct History::Memory {
    std::optional<GameFiles> files;
    ParsedFiles parsed;
    std::optional<PlainMap> plain;
};

namespace {

void check_are_layers(const std::vector<Path>& sources, Storage& storage) {
    for (const Path& source : sources) {
        if (storage.type_of(source) != FileType::file || is_mod_file(source, storage)) continue;
        if (is_table_name(source))
            throw InputError({source.string()}, "a table is no mod: beside a folder, it must be joined",
                             "unused-table");
        throw InputError({source.string()}, "a mod must be a folder or a .mod file");
    }
}

/// A plain source in the folders themselves, or in the `map` folder of a project that is no game.
bool find_plain_folder(const std::vector<Path>& sources, GameFiles& files, const Game* likeliest,
                       const ReadOptions& options, Diagnostics& diagnostics, Reading& reading) {
    const auto take = [&](PlainSource source, GameFiles& folders) {
        for (auto* table : {&source.history, &source.places, &source.straits}) {
            const auto is_it = [&](const std::string& joined) { return is_same_file(joined, **table); };
            if (*table && std::ranges::any_of(options.joins, is_it)) table->reset();
        }
        warn_of_unused_files(source, folders, options, diagnostics);
        reading.layers = folders.layers();
        reading.plain = std::move(source);
        return true;
    };
    if (auto source = find_plain_source(files)) return take(std::move(*source), files);
    for (const auto& [name, is_folder] : files.storage().list(files.base_root())) {
        if (sources.size() > 1 || !is_folder || !equals_ignoring_case(name, "map")) continue;
        GameFiles inner({Path(files.base_root()) / name}, files.storage(), diagnostics);
        auto source = find_plain_source(inner);
        if (source && (likeliest == nullptr || source->provinces)) return take(std::move(*source), inner);
    }
    return false;
}

/// Reads a game, or else finds the files of a plain source.
void read_folders(const std::vector<Path>& sources, const ReadOptions& options, Diagnostics& diagnostics,
                  Storage& storage, Reading& reading, bool is_traced, History::Memory* memory) {
    check_are_layers(sources, storage);
    std::optional<GameFiles> own_files;
    std::optional<GameFiles>& kept = memory != nullptr ? memory->files : own_files;
    GameFiles& files = kept ? *kept : kept.emplace(sources, storage, diagnostics);
    if (memory != nullptr) files.keep_contents();
    reading.layers = files.layers();
    const auto named = std::ranges::find(games(), options.game, &Game::name);
    const Game* game = named != games().end() ? &*named : nullptr;
    if (options.game.empty()) game = recognise_game(files);
    const bool may_be_plain = game == nullptr || (options.game.empty() && !is_surely_game(files));
    if (may_be_plain && find_plain_folder(sources, files, game, options, diagnostics, reading)) return;
    if (game == nullptr) {
        throw InputError(
            {sources.front().string()},
            fmt::format("this is neither a game folder (with map/default.map, for example) nor a plain source "
                        "(with provinces.png); if its image has another name, name that file; if it is a mod, {}",
                        options.is_partial ? "name its game" : "name its base game's folder first"),
            options.is_partial ? "unknown-game" : "");
    }
    if (options.game.empty() && files.has("provinces.csv") && files.has("provinces.png")) {
        diagnostics.warn(
            "unused-file", {sources.front().string()},
            fmt::format("this folder is read as {}, so its provinces.csv is not used; name provinces.png to read that",
                        game->title));
    }
    GameReader(*game, files, options, diagnostics, reading, is_traced, memory != nullptr ? &memory->parsed : nullptr)
        .read();
}

/// Gives `reading` its world, before any joined table.
void read_sources(const std::vector<Path>& sources, const ReadOptions& options, Diagnostics& diagnostics,
                  Storage& storage, Reading& reading, Ledger* ledger, History::Memory* memory) {
    std::optional<PlainMap> own_map;
    std::optional<PlainMap>& map = memory != nullptr ? memory->plain : own_map;
    if (!map) {
        if (storage.type_of(sources.front()) == FileType::folder || is_mod_file(sources.front(), storage)) {
            read_folders(sources, options, diagnostics, storage, reading, ledger != nullptr, memory);
        } else if (options.game.empty() || options.game == plain_game) {
            reading.plain = name_plain_source(sources, options, storage, diagnostics);
        } else {
            throw InputError({sources.front().string()}, "this is a file, and a game is read from its folder");
        }
        if (!reading.plain) return;
        map.emplace(*reading.plain, options, storage, diagnostics, ledger);
    }
    const bool has_dated_owners = map->has_dated_owners();
    reading.world = memory != nullptr ? map->world(options, diagnostics, ledger)
                                      : std::move(*map).world(options, diagnostics, ledger);
    if (!has_dated_owners) reading.world.default_mode = province_mode;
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
    read_sources(sources, options, diagnostics, storage, reading, ledger, memory);
    World& world = reading.world;
    for (const auto& image : world.images) storage.protect(image.second);
    for (const std::string& table : options.joins)
        join_table(world, read_table_file(table, storage, options.encoding), diagnostics, ledger);
    add_realms(world);
    if (!std::ranges::all_of(world.owners(), &std::string::empty)) world.default_mode = owner_attribute;
    if (options.wrap_x) world.wrap_x = *options.wrap_x;
    if (options.date && !world.date) {
        diagnostics.warn("no-history", {sources.front().string()},
                         fmt::format("this source has no history{}, so the date changes nothing",
                                     reading.plain ? " in a history.csv" : ""));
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
