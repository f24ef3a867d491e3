#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>
#include <tuple>

#include "mapbake/world/games/games.hpp"
#include "mapbake/world/reader/country_tags.hpp"
#include "mapbake/world/reader/hierarchy.hpp"
#include "mapbake/world/reader/map_folder.hpp"
#include "mapbake/world/reader/start_date.hpp"

namespace mapbake {
namespace {

/// From the bottom. A title's key starts with its tier's first letter.
constexpr std::array<std::string_view, 6> tiers{"barony", "county", "duchy", "kingdom", "empire", "hegemony"};
constexpr std::size_t county_tier = 1;

/// What a title's history has come to, for one key.
struct Latest {
    Item item;
    std::optional<Date> since;

    /// `0` clears a key.
    [[nodiscard]] std::string_view value() const {
        return item && item->value != "0" && item->value != "none" ? item->value : "";
    }
    [[nodiscard]] Origin origin() const { return item.origin(since); }
};

struct Title {
    Entry definition;
    std::size_t tier = 0;
    Title* de_jure_liege = nullptr;
    std::optional<ProvinceIndex> capital;
    bool is_ever_held = false;
    Latest holder;
    Latest liege;
    Latest new_de_jure_liege;
    Latest name;

    [[nodiscard]] std::string_view key() const { return definition.key; }
};

/// No file states the political map: it follows from who holds each title, and whose vassal that ruler is.
class Titles {
public:
    explicit Titles(GameReader& reader) : reader_(reader), builder_(reader.builder) {}

    void read() {
        for (const Entry& entry : read_entries(reader_, "common/landed_titles", Repeat::adds)) {
            for (const Item& part : entry.parts) define(part, nullptr);
        }
        for (const Entry& entry : read_entries(reader_, "history/titles", Repeat::adds)) read_history(entry);
        for (Title& title : titles_) settle(title);
        forget_the_dead();
        for (const auto& [province, barony] : baronies_) place(province, *barony);
    }

    /// A county has the culture and religion of its capital.
    void spread_from_capitals() {
        for (const auto& [province, barony] : baronies_) {
            const Title* county = barony->de_jure_liege;
            if (county == nullptr || !county->capital) continue;
            for (const std::string_view attribute : {"culture", "religion"}) {
                const std::string value(builder_.get(*county->capital, attribute));
                if (value.empty() || value == builder_.get(province, attribute)) continue;
                builder_.set(province, attribute, value, county->definition.parts.back().origin(builder_.world().date));
            }
        }
    }

private:
    Title* find(std::string_view key) {
        const auto found = by_key_.find(key);
        return found != by_key_.end() ? found->second : nullptr;
    }

    void define(Item item, Title* parent) {
        const std::size_t tier = std::string_view("bcdkeh").find(item->key[0]);
        if (!item->is_block || tier == std::string_view::npos || item->key.find('_') != 1) return;
        Title*& title = by_key_[item->key];
        if (title == nullptr) title = &titles_.emplace_back(Title{{item->key}, tier});
        title->definition.parts.push_back(item);
        if (parent != nullptr && parent->tier > tier) title->de_jure_liege = parent;
        const Item id = tier == 0 ? item.find("province") : Item();
        if (const auto province = id ? reader_.find_province(id->value, id.origin()) : std::nullopt) {
            join_group(reader_, *province, tiers[0], item->key, id.origin());
            baronies_[*province] = title;
            if (parent != nullptr && !parent->capital) parent->capital = province;
        }
        item.for_each([&](Item inner) { define(inner, title); });
    }

    void read_history(const Entry& entry) {
        Title* title = find(entry.key);
        if (title == nullptr && reader_.is_whole("common/landed_titles")) {
            reader_.diagnostics.warn("unknown-title", entry.parts.front().locate(),
                                     fmt::format("there is no title '{}'", entry.key));
        }
        for (const Item& part : entry.parts) {
            for (const auto& change : reader_.history_of(part, "holder")) {
                if (title != nullptr) apply(*title, {part.at(change.item), change.date});
            }
        }
    }

    void apply(Title& title, const Latest& change) {
        const auto update = [&](Latest& latest) {
            if (builder_.counts(change.since) && change.since >= latest.since) latest = change;
        };
        if (change.item->is("holder") || change.item->is("holder_ignore_head_of_faith_requirement")) {
            title.is_ever_held = true;
            update(title.holder);
        }
        if (change.item->is("liege")) update(title.liege);
        if (change.item->is("de_jure_liege")) update(title.new_de_jure_liege);
        if (change.item->is("name") || change.item->is("reset_name")) update(title.name);
    }

    void settle(Title& title) {
        if (title.new_de_jure_liege.item) {
            Title* liege = find(title.new_de_jure_liege.value());
            title.de_jure_liege = liege != nullptr && liege->tier > title.tier ? liege : nullptr;
        }
        const Item color = title.definition.find("color");
        if (title.is_ever_held && title.tier >= county_tier) {
            const Category& realm = builder_.define_country(title.key(), title.definition.parts.front().origin());
            read_country_color(reader_, title.key(), title.definition);
            if (color) builder_.set_color(tiers.at(title.tier), title.key(), realm.color, color.origin());
        } else {
            reader_.read_color(tiers.at(title.tier), title.key(), color);
        }
        if (title.name.item && title.name.item->is("name")) {
            for (const std::string_view attribute : {owner_attribute, tiers.at(title.tier)})
                reader_.names.choose(attribute, title.key(), title.name.value());
        }
        if (title.holder.value().empty()) return;
        const Title*& primary = primary_titles_[title.holder.value()];
        if (primary == nullptr || outranks(title, *primary)) primary = &title;
    }

    /// Of equal titles, a ruler is known by one that has a liege, and then by the one held longest.
    static bool outranks(const Title& a, const Title& b) {
        return std::tuple(a.tier, !a.liege.value().empty(), b.holder.since) >
               std::tuple(b.tier, !b.liege.value().empty(), a.holder.since);
    }

    void forget_the_dead() {
        reader_.for_each_item("history/characters", [&](Item character) {
            if (!primary_titles_.contains(character->key) && !reader_.options.is_thorough) return;
            for (const auto& [date, item] : reader_.history_of(character)) {
                if (date && item->is("death") && builder_.counts(date)) primary_titles_.erase(character->key);
            }
        });
    }

    /// The highest title of whoever holds `title`; null if nobody alive does.
    const Title* ruler_of(const Title* title) {
        const auto found = title != nullptr ? primary_titles_.find(title->holder.value()) : primary_titles_.end();
        return found != primary_titles_.end() ? found->second : nullptr;
    }

    void place(ProvinceIndex province, const Title& barony) {
        reader_.names.choose("", builder_.world().provinces[province].key, barony.key());
        for (const Title* below = &barony; below->de_jure_liege != nullptr; below = below->de_jure_liege) {
            const Title& title = *below->de_jure_liege;
            const Latest& move = below->new_de_jure_liege;
            builder_.set(province, tiers.at(title.tier), title.key(),
                         move.item ? move.origin() : below->definition.parts.back().origin());
            if (title.tier == county_tier && !title.holder.value().empty()) find_owner(province, title);
        }
    }

    void find_owner(ProvinceIndex province, const Title& county) {
        const auto note = [&](const Title& title, std::string_view verb, const Latest& fact) {
            if (!builder_.has_ledger()) return;
            builder_.note(province, fields::reason, fmt::format("{} {} {}", title.key(), verb, fact.value()),
                          fact.origin());
        };
        builder_.set(province, "holder", county.holder.value(), county.holder.origin());
        builder_.attribute("holder").categories[std::string(county.holder.value())];
        note(county, "is held by", county.holder);
        // The game makes up a count where the history's has died.
        const Title* top = ruler_of(&county) != nullptr ? ruler_of(&county) : &county;
        if (top != &county) note(*top, "is the highest title of", top->holder);
        // A liege must outrank a vassal, so this ends even where the history has a cycle.
        for (const Title* above = nullptr;
             (above = ruler_of(find(top->liege.value()))) != nullptr && above->tier > top->tier; top = above) {
            note(*top, "has the liege", top->liege);
            note(*above, "is the highest title of", above->holder);
        }
        builder_.set(province, owner_attribute, top->key(), top->holder.origin());
    }

    GameReader& reader_;
    WorldBuilder& builder_;
    std::deque<Title> titles_;
    std::unordered_map<std::string_view, Title*> by_key_;
    std::map<ProvinceIndex, const Title*> baronies_;
    /// By living holder.
    std::unordered_map<std::string_view, const Title*> primary_titles_;
};

void read_provinces(GameReader& reader) {
    constexpr std::array<std::string_view, 5> keys{"culture", "religion", "faith", "holding", "terrain"};
    reader.for_each_item("common/province_terrain", [&](Item item) {
        if (const auto province = reader.known_province(item->key))
            reader.builder.set(*province, "terrain", item->value, item.origin());
    });
    reader.for_each_item("history/provinces", [&](Item history) {
        const auto province = reader.find_province(history->key, history.origin());
        if (!province) return;
        for (const auto& [date, item] : reader.history_of(history)) {
            if (const std::string_view key = item->key_among(keys); !key.empty())
                reader.builder.set(*province, key == "faith" ? "religion" : key, item->value,
                                   history.at(item).origin(date));
        }
    });
    read_category_colors(reader, "culture", "common/culture/cultures");
    read_category_colors(reader, "terrain", "common/terrain_types");
    for (const std::string_view folder : {"common/religion/religions", "common/religion/religion_types"}) {
        const auto faiths = blocks_called("faiths", blocks_called("", reader.keep(reader.scripts_at(folder))));
        set_category_colors(reader, "religion", gather_entries(reader, faiths, Repeat::replaces));
    }
}

void read(GameReader& reader) {
    reader.set_date(find_start_date(reader, {.bookmarks = "common/bookmarks"}).value_or(Date{1066, 9, 15}));
    read_named_colors(reader, "common/named_colors");
    MapFolder map(reader, "map_data");
    map.read_images("provinces.png", false);
    map.read_named_definitions(Encoding::windows_1252);
    reader.builder.world().is_black_wasteland = true;
    map.read_kinds({{"impassable_mountains", Kind::wasteland},
                    {"river_provinces", Kind::sea},
                    {"impassable_seas", Kind::sea},
                    {"sea_zones", Kind::sea},
                    {"lakes", Kind::lake}});
    map.read_straits();
    for (const std::string_view tier : std::span(tiers).first(tiers.size() - 1)) reader.builder.attribute(tier);
    reader.groups_depend_on("common/landed_titles");
    Titles titles(reader);
    titles.read();
    // Regions overlap freely. Those that divide up the world and list their duchies make one level.
    auto regions = read_entries(reader, "map_data/geographical_regions");
    std::erase_if(regions, [](const Entry& region) { return !region.key.starts_with("world_"); });
    read_level(reader, regions, {.attribute = "region", .list = "duchies", .below = "duchy"});
    read_provinces(reader);
    titles.spread_from_capitals();
}

}  // namespace

Game crusader_kings_3() {
    return {.name = "ck3",
            .title = "Crusader Kings III",
            .landmarks = {"map_data/default.map", "map_data/provinces.png", "map_data/definition.csv",
                          "map_data/geographical_regions", "common/landed_titles", "history/titles",
                          "history/characters", "history/provinces"},
            .clues = {{"map_data/default.map", "impassable_mountains"}, {"history/provinces", "holding"}},
            .checked_folders = {"history"},
            .rules = {.rejected = {"several-groups"},
                      .grouping = tiers[0],
                      .connected = tiers[county_tier],
                      .limits = {.needs_gapless_ids = true}},
            .read = read};
}

}  // namespace mapbake
