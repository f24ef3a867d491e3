#include "mapbake/world/reader/start_date.hpp"

#include <algorithm>
#include <cctype>
#include <tuple>

namespace mapbake {
namespace {

using script::Node;

struct Candidate {
    enum class Strength { bookmark, default_bookmark, define };

    int layer = 0;
    Strength strength = Strength::bookmark;
    Date date;
};

/// Defines are Lua, or script in the newer games. Both `START_DATE = "..."` in a table and `NDefines.NGame.START_DATE =
/// "..."` occur.
std::optional<Date> last_start_date(std::string_view lua) {
    std::optional<Date> date;
    while (!lua.empty()) {
        std::string_view line = take_line(lua);
        line = line.substr(0, std::min(line.find("--"), line.find('#')));
        const std::size_t at = line.find("START_DATE");
        if (at == std::string_view::npos) continue;
        if (at > 0 && (line[at - 1] == '_' || std::isalnum(static_cast<unsigned char>(line[at - 1])) != 0)) continue;
        line.remove_prefix(at);
        if (trim(take_until(line, '=')) != "START_DATE") continue;
        line = trim(line, " \t\"'");
        if (const auto found = parse_date(line.substr(0, line.find_first_not_of("-.0123456789")))) date = found;
    }
    return date;
}

void add_bookmarks(const Node& block, int layer, std::vector<Candidate>& candidates) {
    for (const Node& item : block) {
        if (item.is("bookmarks")) add_bookmarks(item, layer, candidates);
        for (const std::string_view key : {"date", "start_date", "default_start_date"}) {
            const auto date = parse_date(item.text_of(key));
            if (!date) continue;
            const bool is_default = item.text_of("default") == "yes";
            candidates.push_back(
                {layer, is_default ? Candidate::Strength::default_bookmark : Candidate::Strength::bookmark, *date});
        }
    }
}

}  // namespace

std::optional<Date> find_start_date(GameReader& reader, const StartDateFiles& folders) {
    std::vector<Candidate> candidates;
    if (!folders.defines.empty()) {
        auto defines = reader.files.list(folders.defines, "");
        if (const auto main = reader.files.find(std::string(folders.defines) + ".lua"))
            defines.insert(defines.begin(), *main);
        for (const GameFile& file : defines) {
            if (!file.path.ends_with(".lua") && !file.path.ends_with(".txt")) continue;
            if (const auto date = last_start_date(reader.files.read(file.path)))
                candidates.assign({{file.layer, Candidate::Strength::define, *date}});
        }
    }
    if (!folders.bookmarks.empty()) {
        const auto bookmarks = reader.scripts_at(folders.bookmarks, GameFiles::Depth::tree);
        reader.for_each_script(bookmarks, [&](Item root, std::size_t index) {
            add_bookmarks(*root.node, bookmarks[index].layer, candidates);
        });
    }
    if (candidates.empty()) return std::nullopt;
    // A mod that merely adds a bookmark does not move the start.
    return std::ranges::min(candidates, {},
                            [](const Candidate& c) {
                                return std::tuple(c.strength == Candidate::Strength::bookmark, -c.layer,
                                                  -static_cast<int>(c.strength), c.date);
                            })
        .date;
}

}  // namespace mapbake
