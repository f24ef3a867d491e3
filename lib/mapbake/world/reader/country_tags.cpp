#include "mapbake/world/reader/country_tags.hpp"

#include <fmt/core.h>

#include <map>

namespace mapbake {

using script::Document;
using script::Node;

void read_country_tags(GameReader& reader, std::string_view index, std::string_view base) {
    std::map<std::string, std::optional<GameFile>> files_by_tag;
    reader.for_each_item(index, [&](const Document& document, const Node& item) {
        if (item.is_block || item.is("dynamic_tags")) return;
        const std::string tag = to_upper(item.key);
        const auto file = reader.files.find(fmt::format("{}/{}", base, item.value));
        if (!file) {
            reader.diagnostics.warn("missing-file", document.locate(item),
                                    fmt::format("the file of {}, '{}', is missing", tag, item.value));
        }
        if (!files_by_tag.insert_or_assign(tag, file).second) {
            reader.diagnostics.warn("duplicate-country", document.locate(item),
                                    fmt::format("{} is defined again; the last one counts", tag));
        }
        // Until the localisation says better, the file's name is the country's.
        const std::string_view name = item.value.substr(item.value.find_last_of("/\\") + 1);
        reader.builder.country(tag).name = name.substr(0, name.rfind('.'));
    });
    std::vector<std::string_view> tags;
    std::vector<GameFile> files;
    for (const auto& [tag, file] : files_by_tag) {
        if (!file) continue;
        tags.emplace_back(tag);
        files.push_back(*file);
    }
    reader.for_each_script(files, [&](const Document& document, std::size_t number) {
        if (const auto color = reader.color_in(document, document.root())) {
            reader.builder.set_country_color(tags[number], *color, Origin(document, *document.root().find("color")));
        }
    });
}

std::string country_tag(std::string_view text) {
    std::string tag = to_upper(text);
    return tag == "---" || tag == "XXX" || tag == "NONE" ? std::string() : tag;
}

}  // namespace mapbake
