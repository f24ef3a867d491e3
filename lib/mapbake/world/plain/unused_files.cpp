#include "mapbake/world/plain/unused_files.hpp"

#include <set>

#include "mapbake/platform/files.hpp"
#include "mapbake/world/plain/file_roles.hpp"

namespace mapbake {
namespace {

bool is_picture_name(const Path& file) {
    return has_ending(file, {".png", ".bmp", ".jpg", ".jpeg", ".gif", ".webp", ".tif", ".tiff"});
}

/// Whether it is named after a part that the source lacks, as `places.xlsx`, `history.csv.txt` or `river.png` is.
bool is_for_missing_part(const Path& file, const PlainSource& source) {
    const std::string stem = lower_stem(file);
    if (is_picture_name(file)) {
        return (!source.rivers && (stem == "rivers" || stem == "river")) ||
               (!source.heightmap && (stem == "heightmap" || stem == "height_map" || stem == "height"));
    }
    const FileRole* role = role_named_by(is_table_name(stem) ? Path(stem) : file);
    return role != nullptr && role->is_table && !(source.*role->file) &&
           (is_spreadsheet_name(file) || has_ending(file, {".txt"}));
}

}  // namespace

void warn_of_unused_files(const PlainSource& source, const std::vector<Path>& files, const ReadOptions& options,
                          Diagnostics& diagnostics) {
    std::vector<Path> used(options.joins.begin(), options.joins.end());
    used.push_back(source.image);
    for (const FileRole& role : file_roles) {
        if (const auto& file = source.*role.file) used.push_back(*file);
    }
    std::set<std::string> pictures;
    for (const Path& file : files) {
        if (is_picture_name(file) && lower_stem(file) != lower_stem(source.image)) pictures.insert(lower_stem(file));
    }
    for (const Path& file : files) {
        const bool is_stray = has_ending(file, {".csv", ".tsv"}) && !pictures.contains(lower_stem(file));
        if (!is_stray && !is_for_missing_part(file, source)) continue;
        if (std::ranges::any_of(used, [&](const Path& other) { return is_same_file(other, file); })) continue;
        if (is_picture_name(file)) {
            diagnostics.warn("unused-file", {file.string()},
                             "this picture is not used: a source's are called rivers.png and heightmap.png");
        } else if (is_spreadsheet_name(file)) {
            diagnostics.warn("unused-file", {file.string()},
                             "a spreadsheet's own file is not read: save its table as \"CSV UTF-8\"");
        } else {
            diagnostics.warn(
                "unused-table", {file.string()},
                "this table is not used: a source has one each of provinces.csv, countries.csv, history.csv, "
                "places.csv and straits.csv, and any other must be joined to it");
        }
    }
}

bool is_same_file(const Path& a, const Path& b) {
    return a == b || platform::real_path(a) == platform::real_path(b);
}

}  // namespace mapbake
