#include "mapbake/world/reader/game_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/limits.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {

using script::Document;
using script::Node;

GameReader::GameReader(const Game& read_game, GameFiles& game_files, const ReadOptions& read_options,
                       Diagnostics& warnings, Reading& result, bool is_traced, ParsedFiles* parsed)
    : game(read_game),
      files(game_files),
      options(read_options),
      diagnostics(warnings),
      reading(result),
      builder(warnings, is_traced ? &result.ledger : nullptr),
      parsed_(parsed) {}

void GameReader::read() {
    builder.world().game = game.name;
    reading.rules = game.rules;
    game.read(*this);
    if (options.is_thorough) check_unread_scripts();
    reading.world = builder.finish();
    std::optional<Localisation> own_texts;
    std::optional<Localisation>& texts = parsed_ != nullptr ? parsed_->texts : own_texts;
    if (!texts) texts = load_localisation();
    names.give(reading.world, *texts, game.province_name_prefix, game.encoding);
}

void GameReader::fail_for_lack_of(std::string_view path, std::string_view cause) const {
    throw InputError(
        {fmt::format("{}/{}", files.base_root(), path)},
        fmt::format("{}; if the folder is a map of your own, name its image and table; if it is a mod that "
                    "changes only part of {}, name the base game's folder first",
                    cause, game.title),
        options.is_thorough ? "partial-mod" : "");
}

std::optional<GameFile> GameReader::require(std::string_view path) {
    auto file = files.find(path);
    if (!file && !options.is_partial) fail_for_lack_of(path, "this file is missing");
    return file;
}

void GameReader::require_scripts(std::string_view folder) {
    if (!options.is_partial && files.list(folder).empty()) fail_for_lack_of(folder, "this folder has no scripts");
}

std::vector<GameFile> GameReader::scripts_at(std::string_view path, GameFiles::Depth depth) {
    const auto file = files.find(path);
    return file ? std::vector{*file} : files.list(path, ".txt", depth);
}

void GameReader::parse_each(std::span<const GameFile> scripts, const std::function<void(Script, std::size_t)>& take) {
    std::size_t taken = 0;
    for (; parsed_ != nullptr && taken < scripts.size(); ++taken) {
        const auto known = parsed_->scripts.find(scripts[taken].path);
        if (known == parsed_->scripts.end()) break;
        take(known->second, taken);
    }
    scripts = scripts.subspan(taken);
    struct Parsed {
        Script document;
        Diagnostics warnings;
    };
    // Most files are tiny, so threads take them in batches.
    pipeline_in_batches(
        scripts.size(), std::clamp<std::size_t>(scripts.size() / 16, 1, 32),
        [&](std::size_t first, std::size_t end, int /*worker*/) {
            const auto rest = scripts.subspan(first);
            std::vector<Parsed> parsed(end - first);
            for (std::size_t i = 0; i < parsed.size(); ++i) {
                parsed[i].document =
                    std::make_shared<const Document>(rest[i].path, files.read_once(rest[i].path), parsed[i].warnings);
            }
            return parsed;
        },
        [&](std::vector<Parsed>&& parsed) {
            for (auto& [document, warnings] : parsed) {
                if (!options.is_thorough || parsed_files_.insert(document->file()).second) diagnostics.absorb(warnings);
                if (parsed_ != nullptr) parsed_->scripts.emplace(document->file(), document);
                take(std::move(document), taken++);
            }
        });
}

void GameReader::for_each_script(std::span<const GameFile> scripts,
                                 const std::function<void(Item, std::size_t)>& visit) {
    parse_each(scripts, [&](const Script& document, std::size_t index) {
        visit({document.get(), &document->root()}, index);
    });
}

void GameReader::for_each_item(std::string_view path, const std::function<void(Item)>& visit, GameFiles::Depth depth) {
    for_each_script(scripts_at(path, depth), [&](Item root, std::size_t /*index*/) { root.for_each(visit); });
}

std::vector<Item> GameReader::keep(std::span<const GameFile> scripts) {
    std::vector<Item> roots;
    parse_each(scripts, [&](Script document, std::size_t /*index*/) {
        roots.push_back({document.get(), &document->root()});
        kept_.push_back(std::move(document));
    });
    return roots;
}

std::vector<script::HistoryEntry> GameReader::history_of(Item block, std::string_view watched) {
    auto entries = script::read_history(*block.document, *block.node, diagnostics);
    const script::HistoryEntry* last = nullptr;
    for (const auto& entry : entries) {
        if (!entry.item->is(watched)) continue;
        if (last != nullptr && last->date == entry.date && last->item->value != entry.item->value) {
            diagnostics.warn(
                "repeated-key", block.at(entry.item).locate(),
                fmt::format("the {} is already '{}' at this date; the last one counts", watched, last->item->value));
        }
        last = &entry;
    }
    return entries;
}

void GameReader::check_unread_scripts() {
    for (const std::string_view folder : game.checked_folders) {
        auto scripts = files.list(folder, ".txt", GameFiles::Depth::tree);
        std::erase_if(scripts, [&](const GameFile& file) { return parsed_files_.contains(file.path); });
        for_each_script(scripts, [&](Item root, std::size_t /*index*/) {
            const auto has_dates = [](Item block) {
                bool found = false;
                block.for_each([&](Item item) {
                    found = found || (is_digit(item->key[0]) && std::ranges::count(item->key, '.') >= 2);
                });
                return found;
            };
            // Dates stand in the file itself, or in each of its entries, whose own keys may be any numbers.
            if (has_dates(root)) return void(history_of(root));
            root.for_each([&](Item entry) {
                if (has_dates(entry)) history_of(entry);
            });
        });
    }
}

std::optional<Rgb> parse_color_key(std::string_view text) {
    if (text.size() != 7 || to_lower(text[0]) != 'x' || text[1] == '-' || text[1] == '+') return std::nullopt;
    const auto value = parse_integer(text.substr(1), 16);
    return value ? std::optional(Rgb::hex(static_cast<std::uint32_t>(*value))) : std::nullopt;
}

std::optional<ProvinceIndex> GameReader::add_province(std::string key, Rgb color, const Origin& origin) {
    const auto id = static_cast<std::uint32_t>(builder.world().provinces.size() + 1);
    if (known_province(key)) return std::nullopt;
    if (game.naming == Naming::color) {
        ids_by_color_.set(color.packed(), id);
    } else {
        ids_by_word_.emplace(to_lower(key), id);
    }
    return builder.add_province({.id = id, .key = std::move(key), .color = color}, origin);
}

std::optional<ProvinceIndex> GameReader::assume_province(std::string_view key, const Origin& origin) {
    if (game.naming == Naming::word) return add_province(std::string(key), {}, origin);
    if (game.naming == Naming::color) {
        const auto color = parse_color_key(key);
        return color ? add_province(color_key(color->packed()), *color, origin) : std::nullopt;
    }
    const std::int64_t id = parse_integer(key).value_or(0);
    if (id <= 0 || id > limits::province_id) return std::nullopt;
    return builder.add_province({.id = static_cast<std::uint32_t>(id), .key = std::to_string(id)}, origin);
}

std::optional<ProvinceIndex> GameReader::known_province(std::string_view key) const {
    if (game.naming == Naming::number) return builder.find_id(parse_integer(key).value_or(0));
    if (game.naming == Naming::color) {
        const auto color = parse_color_key(key);
        return builder.find_id(color ? ids_by_color_.get(color->packed()) : 0);
    }
    const auto found = ids_by_word_.find(to_lower(key));
    return builder.find_id(found != ids_by_word_.end() ? found->second : 0);
}

std::optional<ProvinceIndex> GameReader::find_province(std::string_view key, const Origin& origin) {
    auto province = known_province(key);
    if (!province && !reading.has_all_provinces) province = assume_province(key, origin);
    if (!province) diagnostics.warn("unknown-province", origin.locate(), fmt::format("there is no province '{}'", key));
    return province;
}

void GameReader::for_each_province(Item list, const ProvinceVisitor& visit) {
    if (!list) return;
    if (list->is_block && equals_ignoring_case(list->value, "range")) return for_each_in_range(list, visit);
    for (const Node& item : *list.node) {
        // Commas between ids are a common slip, which the games read past.
        const std::string_view key = trim(item.value, ",");
        if (!item.is_bare() || key.empty()) continue;
        const Origin origin(*list.document, item);
        if (const auto province = find_province(key, origin)) visit(*province, origin);
    }
}

void GameReader::for_each_in_range(Item range, const ProvinceVisitor& visit) {
    std::vector<std::int64_t> ends;
    for (const Node& item : *range.node) ends.push_back(parse_integer(item.value).value_or(-1));
    if (ends.size() != 2 || ends[0] < 0 || ends[1] < ends[0]) {
        return diagnostics.warn("bad-range", range.locate(),
                                "this RANGE is ignored: it needs two ids, the lower one first");
    }
    if (!reading.has_all_provinces) return;
    const auto& provinces = builder.world().provinces;
    if (sorted_ids_.empty()) {
        for (const Province& province : provinces) sorted_ids_.push_back(province.id);
        std::ranges::sort(sorted_ids_);
    }
    const std::span ids(std::ranges::lower_bound(sorted_ids_, ends[0]), std::ranges::upper_bound(sorted_ids_, ends[1]));
    for (const std::uint32_t id : ids) visit(*builder.find_id(id), range.origin());
    if (std::ssize(ids) <= ends[1] - ends[0]) {
        diagnostics.warn("unknown-province", range.locate(),
                         fmt::format("only {} of the ids from {} to {} are provinces", ids.size(), ends[0], ends[1]));
    }
}

void GameReader::expect_country(std::string_view tag, const Origin& origin) {
    if (has_all_countries) builder.expect_country(tag, origin, options.is_thorough);
}

std::optional<Rgb> GameReader::color_of(Item item) {
    if (!item) return std::nullopt;
    const auto color = script::read_color(*item.node, color_rules);
    if (!color && item->is_block) {
        diagnostics.warn("bad-color", item.locate(), "a colour needs three numbers");
    } else if (!color && !options.is_partial) {
        diagnostics.warn("bad-color", item.locate(), fmt::format("no colour is called '{}'", item->value));
    } else if (color_rules.fractions_need_point && color == Rgb{1, 1, 1}) {
        diagnostics.warn("ambiguous-color", item.locate(),
                         "{ 1 1 1 } is read as nearly black; white is { 255 255 255 }");
    }
    return color;
}

void GameReader::set_date(Date start) {
    builder.world().date = options.date.value_or(start);
    builder.set_cutoff(*builder.world().date);
}

void GameReader::set_only_date(Date start) {
    builder.world().date = start;
    if (options.date.value_or(start) == start) return;
    diagnostics.warn(
        "no-history", {files.base_root()},
        fmt::format("the files of {} describe only {}, so the date changes nothing", game.title, to_string(start)));
}

Localisation GameReader::load_localisation() {
    Localisation texts;
    const auto load = [&](std::string_view language) {
        bool has_any = false;
        for (const std::string_view folder : game.localisation_folders)
            has_any = texts.load(files, folder, language) || has_any;
        return has_any;
    };
    // What is not translated keeps its name in the usual language.
    const std::string usual = ReadOptions().language;
    load(usual);
    if (options.language != usual && !load(options.language))
        diagnostics.warn("no-language", {files.base_root()},
                         fmt::format("there are no texts in '{}'", options.language));
    return texts;
}

}  // namespace mapbake
