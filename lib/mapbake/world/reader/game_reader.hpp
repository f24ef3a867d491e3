#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "mapbake/io/encoding.hpp"
#include "mapbake/script/colors.hpp"
#include "mapbake/world/read_options.hpp"
#include "mapbake/world/reader/game_files.hpp"
#include "mapbake/world/reader/localisation.hpp"
#include "mapbake/world/reader/world_builder.hpp"

namespace mapbake {

class GameReader;

/// What sets one game apart.
struct Game {
    std::string_view name;   ///< As in `--game`.
    std::string_view title;  ///< As in messages.
    /// Paths by which a folder is recognised as this game or one of its mods.
    std::vector<std::string_view> landmarks;
    Encoding encoding = Encoding::utf8;
    void (*read)(GameReader&) = nullptr;
};

/// What every game's reader works with. Readers put text into the world as bytes; `finish` decodes it.
class GameReader {
public:
    using ScriptVisitor = std::function<void(const script::Document& document, std::size_t index)>;
    using ItemVisitor = std::function<void(const script::Document& document, const script::Node& item)>;

    GameReader(const Game& game, GameFiles& game_files, const ReadOptions& read_options, Diagnostics& warnings);

    /// Throws InputError if no layer has the file.
    GameFile require(std::string_view path);
    std::unique_ptr<script::Document> load(const GameFile& file);
    /// Parses `scripts` side by side, and shows them to `visit` one at a time, in order.
    void for_each_script(std::span<const GameFile> scripts, const ScriptVisitor& visit);
    /// Shows `visit` each keyed top-level item of the script at `path`, or of the scripts in that folder.
    void for_each_item(std::string_view path, const ItemVisitor& visit,
                       GameFiles::Depth depth = GameFiles::Depth::folder);

    /// The province that `item` names by its text. Warns if there is none.
    std::optional<ProvinceIndex> find_province(std::string_view key, const Origin& origin);
    /// Shows `visit` each province in a list: bare keys, `LIST { }` or `RANGE { }`.
    void for_each_province(const script::Document& document, const script::Node& list,
                           const std::function<void(ProvinceIndex, const Origin&)>& visit);
    /// The colour of the last `key` in `block`, if it has one. Warns if that is no colour.
    std::optional<Rgb> color_in(const script::Document& document, const script::Node& block,
                                std::string_view key = "color");

    /// Sets the date to the one that was asked for, or else to `start`.
    void set_date(Date start) { builder.world().date = options.date.value_or(start); }
    void set_province_image(const GameFile& file);
    void load_localisation(std::string_view folder);

    /// Names what has no name yet, from the localisation or else by its key.
    World finish();

    GameFiles& files;
    const ReadOptions& options;
    Diagnostics& diagnostics;
    WorldBuilder builder;
    Localisation localisation;
    script::ColorRules color_rules;
    /// What precedes a province's key in the key of its localised name.
    std::string_view province_name_prefix = "PROV";

private:
    void name_categories(Categories& categories) const;

    const Game& game_;
};

}  // namespace mapbake
