#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "mapbake/core/text.hpp"
#include "mapbake/world/reading.hpp"

/// What the files of a plain source are called.
namespace mapbake {

struct FileRole {
    using Member = std::optional<Path> PlainSource::*;

    std::string_view stem;
    Member file;
    bool is_table = true;

    /// The usual one first.
    [[nodiscard]] std::array<std::string, 2> names() const {
        return {std::string(stem) + (is_table ? ".csv" : ".png"), std::string(stem) + (is_table ? ".tsv" : ".bmp")};
    }
};

/// All but the province image.
inline constexpr std::array file_roles{
    FileRole{"provinces", &PlainSource::provinces},       FileRole{"countries", &PlainSource::countries},
    FileRole{"history", &PlainSource::history},           FileRole{"places", &PlainSource::places},
    FileRole{"straits", &PlainSource::straits},           FileRole{"rivers", &PlainSource::rivers, false},
    FileRole{"heightmap", &PlainSource::heightmap, false}};

inline std::string lower_stem(const Path& file) {
    return to_lower(file.stem().string());
}

/// The role that the file is named after, whatever its ending; or null.
inline const FileRole* role_named_by(const Path& file) {
    const auto* const role = std::ranges::find(file_roles, lower_stem(file), &FileRole::stem);
    return role != file_roles.end() ? role : nullptr;
}

inline bool has_ending(const Path& file, std::initializer_list<std::string_view> endings) {
    return std::ranges::count(endings, to_lower(file.extension().string())) > 0;
}

inline bool is_spreadsheet_name(const Path& file) {
    return has_ending(file, {".xlsx", ".xls", ".ods", ".numbers"});
}

inline bool is_table_name(const Path& file) {
    return has_ending(file, {".csv", ".tsv"}) || is_spreadsheet_name(file);
}

}  // namespace mapbake
