#include "mapbake/world/games/ck3_titles.hpp"

#include <fmt/core.h>

#include <deque>
#include <map>
#include <tuple>
#include <unordered_map>

#include "mapbake/world/reader/country_tags.hpp"
#include "mapbake/world/reader/hierarchy.hpp"

namespace mapbake {
namespace {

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

class Titles {
public:
    explicit Titles(GameReader& reader) : reader_(reader), builder_(reader.builder) {}

    std::vector<Barony> read() {
        for (const Entry& entry : read_entries(reader_, "common/landed_titles", Repeat::adds)) {
            for (const Item& part : entry.parts) define(part, nullptr);
        }
        for (const Entry& entry : read_entries(reader_, "history/titles", Repeat::adds)) read_history(entry);
        for (Title& title : titles_) settle(title);
        forget_the_dead();
        std::vector<Barony> in_counties;
        for (const auto& [province, barony] : baronies_) {
            place(province, *barony);
            if (const Title* county = barony->de_jure_liege; county != nullptr && county->capital)
                in_counties.push_back({province, *county->capital, county->definition.parts.back()});
        }
        return in_counties;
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
            join_group(reader_, *province, title_tiers[0], item->key, id.origin());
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
            if (color) builder_.set_color(title_tiers.at(title.tier), title.key(), realm.color, color.origin());
        } else {
            reader_.read_color(title_tiers.at(title.tier), title.key(), color);
        }
        if (title.name.item && title.name.item->is("name")) {
            for (const std::string_view attribute : {owner_attribute, title_tiers.at(title.tier)})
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
            builder_.set(province, title_tiers.at(title.tier), title.key(),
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

}  // namespace

std::vector<Barony> read_titles(GameReader& reader) {
    for (const std::string_view tier : std::span(title_tiers).first(title_tiers.size() - 1))
        reader.builder.attribute(tier);
    reader.groups_depend_on("common/landed_titles");
    return Titles(reader).read();
}

}  // namespace mapbake
