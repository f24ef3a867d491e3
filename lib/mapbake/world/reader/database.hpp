#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "mapbake/world/reader/game_reader.hpp"

namespace mapbake {

/// What one key stands for, once every file has had its say: a block, and any that were added to it.
struct Entry {
    std::string_view key;
    std::vector<Item> parts;

    /// The last item with this key in any part, or a null one.
    [[nodiscard]] Item find(std::string_view name) const;
    /// As `Item::for_each`, over all parts.
    template <class Visit>
    void for_each(const Visit& visit, std::string_view name = {}) const {
        for (const Item& part : parts) part.for_each(visit, name);
    }
};

/// What a key does when it comes again with no prefix.
enum class Repeat { replaces, adds };

/// The keyed blocks in `parents`, in the order of their first mention. Keys with a prefix such as `REPLACE:` or
/// `INJECT:` act after all plain ones, so that a mod's file may have any name.
std::vector<Entry> gather_entries(GameReader& reader, std::span<const Item> parents, Repeat repeat);

/// The same for the top level of the script at `path`, or of the scripts in that folder.
std::vector<Entry> read_entries(GameReader& reader, std::string_view path, Repeat repeat = Repeat::replaces,
                                GameFiles::Depth depth = GameFiles::Depth::folder);

/// The blocks called `key` directly in `parents`, with or without a prefix. An empty key finds all.
std::vector<Item> blocks_called(std::string_view key, std::span<const Item> parents);

/// Reads `colors = { name = colour }` from the scripts in `folder` into the reader's colour rules.
void read_named_colors(GameReader& reader, std::string_view folder);

/// Gives the values of `attribute` the colours of their entries.
void set_category_colors(GameReader& reader, std::string_view attribute, std::span<const Entry> entries);
/// The same for the entries in the folder at `path`.
void read_category_colors(GameReader& reader, std::string_view attribute, std::string_view path);

/// Gives `province` each of `attributes` that `entry` has as a key.
void set_attributes(GameReader& reader, ProvinceIndex province, const Entry& entry,
                    std::span<const std::string_view> attributes);

}  // namespace mapbake
