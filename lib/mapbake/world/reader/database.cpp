#include "mapbake/world/reader/database.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace mapbake {
namespace {

struct Prefix {
    enum class IfAbsent { warn, skip, create };

    std::string_view text;
    Repeat repeat;
    IfAbsent if_absent;
};

constexpr std::array prefixes{Prefix{"REPLACE:", Repeat::replaces, Prefix::IfAbsent::warn},
                              Prefix{"TRY_REPLACE:", Repeat::replaces, Prefix::IfAbsent::skip},
                              Prefix{"REPLACE_OR_CREATE:", Repeat::replaces, Prefix::IfAbsent::create},
                              Prefix{"INJECT:", Repeat::adds, Prefix::IfAbsent::warn},
                              Prefix{"TRY_INJECT:", Repeat::adds, Prefix::IfAbsent::skip},
                              Prefix{"INJECT_OR_CREATE:", Repeat::adds, Prefix::IfAbsent::create}};

const Prefix* prefix_of(std::string_view key) {
    const std::string_view start = key.substr(0, key.find(':') + 1);
    const auto* const found =
        std::ranges::find_if(prefixes, [&](const Prefix& prefix) { return equals_ignoring_case(prefix.text, start); });
    return found != prefixes.end() ? found : nullptr;
}

std::string_view without_prefix(std::string_view key) {
    const Prefix* prefix = prefix_of(key);
    return key.substr(prefix != nullptr ? prefix->text.size() : 0);
}

}  // namespace

Item Entry::find(std::string_view name) const {
    Item found;
    for_each([&](Item item) { found = item; }, name);
    return found;
}

std::vector<Entry> gather_entries(GameReader& reader, std::span<const Item> parents, Repeat repeat) {
    std::vector<Entry> entries;
    std::unordered_map<std::string_view, std::size_t> places;
    const auto add = [&](std::string_view key, Item item, Repeat how) {
        const auto [place, is_new] = places.try_emplace(key, entries.size());
        if (is_new) entries.push_back({key});
        auto& parts = entries[place->second].parts;
        if (how == Repeat::replaces) parts.clear();
        parts.push_back(item);
    };
    std::vector<Item> prefixed;
    for (const Item& parent : parents) {
        parent.for_each([&](Item item) {
            if (!item->is_block) return;
            if (prefix_of(item->key) != nullptr) return prefixed.push_back(item);
            add(item->key, item, repeat);
        });
    }
    for (const Item& item : prefixed) {
        const Prefix& prefix = *prefix_of(item->key);
        const std::string_view key = without_prefix(item->key);
        if (places.contains(key) || prefix.if_absent == Prefix::IfAbsent::create || reader.options.is_partial) {
            add(key, item, prefix.repeat);
        } else if (prefix.if_absent == Prefix::IfAbsent::warn) {
            reader.diagnostics.warn("missing-target", item.locate(),
                                    fmt::format("no '{}' is defined, so this is ignored", key));
        }
    }
    return entries;
}

std::vector<Entry> read_entries(GameReader& reader, std::string_view path, Repeat repeat, GameFiles::Depth depth) {
    return gather_entries(reader, reader.keep(reader.scripts_at(path, depth)), repeat);
}

std::vector<Item> blocks_called(std::string_view key, std::span<const Item> parents) {
    std::vector<Item> blocks;
    for (const Item& parent : parents) {
        parent.for_each([&](Item item) {
            if (item->is_block && (key.empty() || equals_ignoring_case(without_prefix(item->key), key)))
                blocks.push_back(item);
        });
    }
    return blocks;
}

void read_named_colors(GameReader& reader, std::string_view folder) {
    for (const Item& colors : blocks_called("colors", reader.keep(reader.scripts_at(folder)))) {
        colors.for_each([&](Item item) {
            if (const auto color = reader.color_of(item))
                reader.color_rules.named[std::string(without_prefix(item->key))] = *color;
        });
    }
}

void set_category_colors(GameReader& reader, std::string_view attribute, std::span<const Entry> entries) {
    for (const Entry& entry : entries) reader.read_color(attribute, entry.key, entry.find("color"));
}

void read_category_colors(GameReader& reader, std::string_view attribute, std::string_view path) {
    set_category_colors(reader, attribute, read_entries(reader, path, Repeat::replaces, GameFiles::Depth::tree));
}

void set_attributes(GameReader& reader, ProvinceIndex province, const Entry& entry,
                    std::span<const std::string_view> attributes) {
    entry.for_each([&](Item item) {
        if (const auto name = item->key_among(attributes); !name.empty() && !item->is_block)
            reader.builder.set(province, name, item->value, item.origin());
    });
}

}  // namespace mapbake
