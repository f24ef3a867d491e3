#include "mapbake/world/plain/plain_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/world/plain/table_sorter.hpp"
#include "mapbake/world/plain/unused_files.hpp"

namespace mapbake {
namespace {

/// By name, without hidden files and the locks of spreadsheet programs. An empty `folder` is the working one.
std::vector<Path> files_in(const Path& folder, Storage& storage) {
    std::vector<Path> files;
    for (const auto& [name, is_folder] : storage.list(folder.empty() ? "." : folder)) {
        if (!is_folder && !name.starts_with('.') && !name.starts_with("~$")) files.push_back(folder / name);
    }
    std::ranges::sort(files);
    return files;
}

std::optional<Path> find_named(const std::vector<Path>& files, const std::array<std::string, 2>& names) {
    for (const std::string& name : names) {
        auto found = std::ranges::find_if(files, [&](const Path& file) { return file.filename() == name; });
        if (found == files.end())
            found = std::ranges::find_if(
                files, [&](const Path& file) { return equals_ignoring_case(file.filename().string(), name); });
        if (found != files.end()) return *found;
    }
    return std::nullopt;
}

/// Fills what `source` lacks.
void add_usual_files(const std::vector<Path>& files, PlainSource& source) {
    if (source.image.empty()) source.image = find_named(files, {"provinces.png", "provinces.bmp"}).value_or(Path());
    for (const FileRole& role : file_roles) {
        if (!(source.*role.file)) source.*role.file = find_named(files, role.names());
    }
}

/// The highest layer's first, without those that they hide.
std::vector<Path> files_of_layers(GameFiles& files) {
    std::vector<Path> all;
    for (auto layer = files.layers().rbegin(); layer != files.layers().rend(); ++layer) {
        const std::size_t above = all.size();
        for (Path& file : files_in(layer->root, files.storage())) {
            const auto hides_it = [&](const Path& other) {
                return equals_ignoring_case(other.filename().string(), file.filename().string());
            };
            if (std::ranges::none_of(std::span(all).first(above), hides_it)) all.push_back(std::move(file));
        }
    }
    return all;
}

/// The folder of a named image may be anyone's working folder. If it were an input, whatever is written there would
/// make a build stale, so only the names that count are asked for.
std::vector<Path> files_beside(const Path& image, Storage& storage) {
    const Path folder = image.parent_path();
    std::vector<Path> files = files_in(folder, Storage::unrecorded());
    const auto seek = [&](const Path& file) {
        if (storage.type_of(file) == FileType::file && std::ranges::count(files, file) == 0) files.push_back(file);
    };
    for (const FileRole& role : file_roles) {
        for (const std::string& name : role.names()) {
            seek(folder / name);
            seek(folder / (to_upper(name.substr(0, 1)) + name.substr(1)));
        }
    }
    return files;
}

/// The image, and the rivers and heights if they are named too. The rest are tables.
std::vector<Path> take_pictures(const std::vector<Path>& files, PlainSource& source) {
    std::vector<Path> tables;
    for (const Path& file : files) {
        const FileRole* role = role_named_by(file);
        const bool is_picture = has_ending(file, {".png", ".bmp"});
        if (is_picture && role != nullptr && !role->is_table && !source.image.empty()) {
            source.*role->file = file;
        } else if (source.image.empty() && !is_table_name(file) && !has_ending(file, {".txt"})) {
            source.image = file;
        } else if (is_picture) {
            throw InputError({file.string()},
                             fmt::format("the source has its image already, {}; its other pictures are "
                                         "called rivers.png and heightmap.png",
                                         source.image.string()));
        } else {
            tables.push_back(file);
        }
    }
    if (source.image.empty())
        throw InputError({files.front().string()}, "this is a table: name the province image too, or its folder");
    return tables;
}

/// For an image that is not called provinces.png: its namesake, or else the folder's own table if that has its colours.
std::optional<Path> find_table_of_image(const PlainSource& usual, const Path& image, TableSorter& sorter,
                                        Diagnostics& diagnostics) {
    if (auto namesake = sorter.namesake(); namesake && sorter.coverage(*namesake) > 0) return namesake;
    if (!usual.provinces) return std::nullopt;
    const bool has_own_image = !usual.image.empty();
    if ((has_own_image ? sorter.coverage_if_any(*usual.provinces) : sorter.coverage(*usual.provinces)) >= 0.5)
        return usual.provinces;
    if (!has_own_image) {
        diagnostics.warn(
            "unused-file", {usual.provinces->string()},
            fmt::format("this table is not used: most of {} has none of its colours", image.filename().string()));
    }
    return std::nullopt;
}

}  // namespace

std::optional<PlainSource> find_plain_source(GameFiles& files) {
    PlainSource source;
    add_usual_files(files_of_layers(files), source);
    return source.image.empty() ? std::nullopt : std::optional(source);
}

void warn_of_unused_files(const PlainSource& source, GameFiles& files, const ReadOptions& options,
                          Diagnostics& diagnostics) {
    warn_of_unused_files(source, files_of_layers(files), options, diagnostics);
}

PlainSource plain_files_in(const Path& folder) {
    PlainSource source;
    add_usual_files(files_in(folder, Storage::unrecorded()), source);
    return source;
}

PlainSource name_plain_source(const std::vector<Path>& files, const ReadOptions& options, Storage& storage,
                              Diagnostics& diagnostics) {
    PlainSource source;
    const std::vector<Path> tables = take_pictures(files, source);
    TableSorter sorter(source.image, options.encoding, storage);
    sorter.sort(tables, source);

    std::vector<Path> beside = files_beside(source.image, storage);
    PlainSource usual;
    add_usual_files(beside, usual);
    if (lower_stem(source.image) != "provinces") {
        if (!source.provinces) source.provinces = find_table_of_image(usual, source.image, sorter, diagnostics);
        const bool shares_table =
            source.provinces && usual.provinces && is_same_file(*source.provinces, *usual.provinces);
        // The folder is then another map's.
        if (!shares_table && (!usual.image.empty() || usual.provinces)) return source;
    }
    // A file that has a use already gets no second, and one that was passed over for another is not forgotten.
    std::erase_if(beside, [&](const Path& file) {
        const auto is_it = [&](const auto& other) { return is_same_file(other, file); };
        const auto is_settled = [&](const FileRole& role) {
            const auto& named = source.*role.file;
            return named && (usual.*role.file == file || is_it(*named));
        };
        return role_named_by(file) != nullptr && (is_it(source.image) || std::ranges::any_of(options.joins, is_it) ||
                                                  std::ranges::any_of(file_roles, is_settled));
    });
    add_usual_files(beside, source);
    warn_of_unused_files(source, beside, options, diagnostics);
    return source;
}

}  // namespace mapbake
