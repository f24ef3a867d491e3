#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "mapbake/io/encoding.hpp"
#include "mapbake/script/colors.hpp"
#include "mapbake/script/history.hpp"
#include "mapbake/world/read_options.hpp"
#include "mapbake/world/reader/game_files.hpp"
#include "mapbake/world/reader/names.hpp"
#include "mapbake/world/reader/world_builder.hpp"
#include "mapbake/world/reading.hpp"

namespace mapbake {

class GameReader;

/// What a game's scripts call a province by: `107`, `x0A400D` or `stockholm`.
enum class Naming { number, color, word };

/// What sets one game apart.
struct Game {
    /// A word in a file, or in one of a folder's first scripts.
    struct Clue {
        std::string_view path;
        std::string_view word;
    };

    std::string_view name;   ///< As in `--game`.
    std::string_view title;  ///< As in messages.
    /// Paths by which a folder is recognised as this game or one of its mods.
    std::vector<std::string_view> landmarks;
    /// These decide between games that have as many landmarks in a folder.
    std::vector<Clue> clues;
    Encoding encoding = Encoding::utf8;
    Naming naming = Naming::number;
    /// What precedes a province's key in the key of its localised name.
    std::string_view province_name_prefix = "PROV";
    std::vector<std::string_view> localisation_folders{"localization"};
    /// The trees of scripts whose braces and dates a thorough reading checks, even where the map does not need them.
    std::vector<std::string_view> checked_folders;
    Rules rules;
    void (*read)(GameReader&) = nullptr;
};

/// An item of a script that is still in memory.
struct Item {
    const script::Document* document = nullptr;
    const script::Node* node = nullptr;

    explicit operator bool() const { return node != nullptr; }
    const script::Node* operator->() const { return node; }
    /// Another item of the same script, which may be null.
    [[nodiscard]] Item at(const script::Node* other) const { return {document, other}; }
    [[nodiscard]] Item find(std::string_view key) const { return at(node != nullptr ? node->find(key) : nullptr); }
    [[nodiscard]] Origin origin(std::optional<Date> since = std::nullopt) const { return {*document, *node, since}; }
    [[nodiscard]] Location locate() const { return origin().locate(); }
    /// Shows `visit` each item in this block that has a key, or only those with `key`. A null item has none.
    template <class Visit>
    void for_each(const Visit& visit, std::string_view key = {}) const {
        if (node == nullptr) return;
        for (const script::Node& inner : *node) {
            if (key.empty() ? !inner.key.empty() : inner.is(key)) visit(at(&inner));
        }
    }
};

/// What one reading of a game has parsed, for readings at other dates.
struct ParsedFiles {
    std::unordered_map<std::string, std::shared_ptr<const script::Document>> scripts;
    std::optional<Localisation> texts;
};

/// What every game's reader works with. Readers put text into the world as bytes; `read` decodes it.
class GameReader {
public:
    using Script = std::shared_ptr<const script::Document>;
    using ProvinceVisitor = std::function<void(ProvinceIndex, const Origin&)>;

    /// Fills in `result`, and its ledger only if `is_traced`. It uses and extends `parsed`, if there is one.
    GameReader(const Game& read_game, GameFiles& game_files, const ReadOptions& read_options, Diagnostics& warnings,
               Reading& result, bool is_traced, ParsedFiles* parsed = nullptr);
    void read();

    /// Throws InputError if no layer has the file, unless the reading is partial.
    std::optional<GameFile> require(std::string_view path);
    /// Throws InputError if there is no script in the folder, unless the reading is partial.
    void require_scripts(std::string_view folder);
    /// Whether a base game could add nothing to the file or folder at `path`.
    bool is_whole(std::string_view path) { return !options.is_partial || files.hides_base(path); }
    /// Says that which land is in which group cannot be known unless `path` is whole.
    void groups_depend_on(std::string_view path) { reading.has_all_groups = reading.has_all_groups && is_whole(path); }
    /// The script at `path`, or the scripts in that folder.
    std::vector<GameFile> scripts_at(std::string_view path, GameFiles::Depth depth = GameFiles::Depth::folder);

    /// Parses `scripts` in parallel, and shows each one's root to `visit`, one at a time and in order.
    void for_each_script(std::span<const GameFile> scripts, const std::function<void(Item, std::size_t index)>& visit);
    /// Shows `visit` each keyed top-level item of the script at `path`, or of the scripts in that folder.
    void for_each_item(std::string_view path, const std::function<void(Item)>& visit,
                       GameFiles::Depth depth = GameFiles::Depth::folder);
    /// The roots of `scripts`, which stay in memory as long as this reader.
    std::vector<Item> keep(std::span<const GameFile> scripts);
    /// As `script::read_history`. Warns where one date gives the key `watched` two values.
    std::vector<script::HistoryEntry> history_of(Item block, std::string_view watched = {});

    /// Adds a province that has no number in the game. Nothing if its key is taken.
    std::optional<ProvinceIndex> add_province(std::string key, Rgb color, const Origin& origin);
    /// The province that the game calls `key`.
    [[nodiscard]] std::optional<ProvinceIndex> known_province(std::string_view key) const;
    /// The same, with a warning if there is none.
    std::optional<ProvinceIndex> find_province(std::string_view key, const Origin& origin);
    /// Shows `visit` each province in a list: bare keys, `LIST { }` or `RANGE { }`. A null list has none.
    void for_each_province(Item list, const ProvinceVisitor& visit);
    /// Warns if `tag`, which is stated as an owner or a controller, is no country.
    void expect_country(std::string_view tag, const Origin& origin);
    /// The colour that `item` holds, if it is not null. Warns if that is no colour.
    std::optional<Rgb> color_of(Item item);
    /// Gives a value of `attribute` the colour that `item` holds, if it is not null.
    void read_color(std::string_view attribute, std::string_view key, Item item) {
        if (item) builder.set_color(attribute, key, color_of(item), item.origin());
    }

    /// Sets the date to the one that was asked for, or else to `start`.
    void set_date(Date start);
    /// The same for a game whose files describe `start` only. Warns if another date was asked for.
    void set_only_date(Date start);

    const Game& game;
    GameFiles& files;
    const ReadOptions& options;
    Diagnostics& diagnostics;
    Reading& reading;
    WorldBuilder builder;
    Names names;
    script::ColorRules color_rules;
    /// In a partial reading, the base game may define more.
    bool has_all_countries = true;

private:
    void parse_each(std::span<const GameFile> scripts, const std::function<void(Script, std::size_t index)>& take);
    std::optional<ProvinceIndex> assume_province(std::string_view key, const Origin& origin);
    void for_each_in_range(Item range, const ProvinceVisitor& visit);
    [[noreturn]] void fail_for_lack_of(std::string_view path, std::string_view cause) const;
    void check_unread_scripts();
    Localisation load_localisation();

    ParsedFiles* parsed_;
    std::vector<Script> kept_;
    std::unordered_set<std::string> parsed_files_;
    std::unordered_map<std::string, std::uint32_t> ids_by_word_;
    IdMap ids_by_color_;
    std::vector<std::uint32_t> sorted_ids_;
};

/// The colour in a key such as `x0A400D`, in either letter case.
std::optional<Rgb> parse_color_key(std::string_view text);

}  // namespace mapbake
