#include "mapbake/world/reader/country_tags.hpp"

#include <fmt/core.h>

#include <map>

namespace mapbake {

void read_country_tags(GameReader& reader, std::string_view index, std::string_view base) {
    reader.has_all_countries = reader.is_whole(index);
    std::map<std::string, std::optional<GameFile>> files_by_tag;
    reader.for_each_item(index, [&](Item item) {
        if (item->is_block || item->is("dynamic_tags")) return;
        const std::string tag = to_upper(item->key);
        const std::string path = fmt::format("{}/{}", base, item->value);
        const auto file = reader.files.find(path);
        if (!file && !reader.options.is_partial) {
            reader.diagnostics.warn("missing-file", item.locate(),
                                    fmt::format("the file of {}, '{}', is missing", tag, item->value));
        }
        if (!files_by_tag.insert_or_assign(tag, file).second) {
            reader.diagnostics.warn("duplicate-country", item.locate(),
                                    fmt::format("{} is defined again; the last one counts", tag));
        }
        // Until the localisation says better, the file's name is the country's.
        const std::string_view name = item->value.substr(item->value.find_last_of("/\\") + 1);
        reader.builder.define_country(tag, item.origin(), path).name = name.substr(0, name.rfind('.'));
    });
    std::vector<std::string_view> tags;
    std::vector<GameFile> files;
    for (const auto& [tag, file] : files_by_tag) {
        if (!file) continue;
        tags.emplace_back(tag);
        files.push_back(*file);
    }
    reader.for_each_script(
        files, [&](Item root, std::size_t number) { read_country_color(reader, tags[number], {.parts = {root}}); });
}

void read_country_definitions(GameReader& reader, std::string_view folder) {
    reader.has_all_countries = reader.is_whole(folder);
    for (const Entry& entry : read_entries(reader, folder)) {
        const std::string tag = to_upper(entry.key);
        reader.builder.define_country(tag, entry.parts.front().origin());
        read_country_color(reader, tag, entry);
    }
}

void read_country_color(GameReader& reader, std::string_view tag, const Entry& definition) {
    reader.builder.note_country(tag, fields::home, "", definition.parts.back().origin());
    definition.for_each([&](Item color) { reader.read_color(owner_attribute, tag, color); }, "color");
}

std::string country_tag(std::string_view text) {
    std::string tag = to_upper(text);
    return tag == "---" || tag == "XXX" || tag == "NONE" ? std::string() : tag;
}

}  // namespace mapbake
