#pragma once

#include <forward_list>
#include <string>
#include <string_view>
#include <unordered_map>

#include "mapbake/world/reader/game_files.hpp"

namespace mapbake {

/// A game's texts in one language, from its .yml files (which only look like YAML).
class Localisation {
public:
    /// Reads the files for `language` under `folder`. Higher layers win, and files under a `replace` folder beat all.
    /// Returns whether there were any.
    bool load(GameFiles& files, std::string_view folder, std::string_view language);
    /// Adds the entries of one file, over any earlier ones.
    void add(std::string text);

    /// The text for `key` as plain UTF-8: other entries are inserted, and colours, icons and game code are removed.
    /// Empty if there is none.
    [[nodiscard]] std::string find(std::string_view key) const;
    [[nodiscard]] bool has(std::string_view key) const { return entries_.contains(key); }

private:
    void append_plain(std::string_view text, int& insertions_left, std::string& out) const;

    std::forward_list<std::string> texts_;
    /// By key: the rest of its line.
    std::unordered_map<std::string_view, std::string_view> entries_;
};

}  // namespace mapbake
