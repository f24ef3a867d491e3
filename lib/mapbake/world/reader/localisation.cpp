#include "mapbake/world/reader/localisation.hpp"

#include <algorithm>
#include <tuple>

#include "mapbake/core/text.hpp"
#include "mapbake/io/encoding.hpp"

namespace mapbake {
namespace {

/// Only names are looked up, and none is near this long.
constexpr std::size_t longest_entry = 2000;

/// An entry's text runs from its first quote to its last. A quote in a comment after it does not count.
std::string_view quoted_text(std::string_view line) {
    const std::size_t open = line.find('"');
    if (open == std::string_view::npos) return {};
    line.remove_prefix(open + 1);
    for (std::size_t at = line.find('"'); at != std::string_view::npos; at = line.find('"', at + 1)) {
        const std::size_t next = line.find_first_not_of(" \t", at + 1);
        if (next != std::string_view::npos && line[next] == '#' && !line.substr(next).starts_with("#!"))
            return line.substr(0, at);
    }
    return line.substr(0, line.rfind('"'));
}

bool skip(std::string_view& text, std::string_view prefix) {
    const bool is_there = text.starts_with(prefix);
    if (is_there) text.remove_prefix(prefix.size());
    return is_there;
}

}  // namespace

bool Localisation::load(GameFiles& files, std::string_view folder, std::string_view language) {
    auto found = files.list(folder, ".yml", GameFiles::Depth::tree);
    const std::string mark = (language.starts_with("l_") ? "" : "l_") + to_lower(language);
    std::erase_if(found, [&](const GameFile& file) { return to_lower(file.name()).find(mark) == std::string::npos; });
    std::ranges::stable_sort(found, {}, [&](const GameFile& file) {
        return std::tuple(file.path.find("/replace/", files.layers()[file.layer].root.size()) != std::string::npos,
                          file.layer);
    });
    for (const GameFile& file : found) add(files.read(file.path));
    return !found.empty();
}

void Localisation::add(std::string text) {
    for (std::string_view rest = without_byte_order_mark(texts_.emplace_front(std::move(text))); !rest.empty();) {
        std::string_view line = trim(take_until(rest, '\n'));
        if (line.starts_with('#')) continue;
        const std::string_view key = trim(take_until(line, ':'));
        if (line.find('"') != std::string_view::npos) entries_[key] = line.substr(0, longest_entry);
    }
}

std::string Localisation::find(std::string_view key) const {
    const auto entry = entries_.find(key);
    if (entry == entries_.end()) return {};
    std::string plain;
    int insertions_left = 16;  // entries may insert each other in a circle
    append_plain(quoted_text(entry->second), insertions_left, plain);
    return decode_text(trim(plain), Encoding::utf8);
}

void Localisation::append_plain(std::string_view text, int& insertions_left, std::string& out) const {
    while (!text.empty()) {
        if (skip(text, "$")) {
            std::string_view reference = take_until(text, '$');
            const auto entry = entries_.find(take_until(reference, '|'));
            if (entry != entries_.end() && insertions_left-- > 0)
                append_plain(quoted_text(entry->second), insertions_left, out);
        } else if (skip(text, "§")) {
            text = text.substr(text.empty() ? 0 : 1);
        } else if (skip(text, "£")) {
            text = text.substr(std::min({text.find("£"), text.find(' '), text.size()}));
            skip(text, "£");
        } else if (skip(text, "[")) {
            take_until(text, ']');
        } else if (text.starts_with('#') && !text.starts_with("#!") && text.find("#!") != std::string_view::npos) {
            take_until(text, ' ');
        } else if (skip(text, "\\n")) {
            out += ' ';
        } else if (!skip(text, "#!")) {
            if (text.starts_with("\\\"")) text.remove_prefix(1);
            out += text.front();
            text.remove_prefix(1);
        }
    }
}

}  // namespace mapbake
