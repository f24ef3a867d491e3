#include "mapbake/import/picture_draft.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/color.hpp"
#include "mapbake/core/footprints.hpp"
#include "mapbake/core/id_map.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/import/folder_tables.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/image_format.hpp"
#include "mapbake/io/table_file.hpp"
#include "mapbake/platform/files.hpp"
#include "mapbake/world/plain/plain_source.hpp"
#include "mapbake/world/plain/plain_tables.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

struct TableBeside {
    std::string file;
    std::string text;
    std::vector<std::uint32_t> colors;
};

TableBeside read_table_beside(const TableFile& file, Diagnostics& diagnostics) {
    TableBeside beside{file.name, file.text};
    try {
        const ProvinceTable provinces(beside.file, beside.text);
        const Column drawn = provinces.table.find_column({"drawn"});
        std::size_t invented = 0;
        for (std::size_t i = 0; i < provinces.entries.size(); ++i) {
            const std::string& was = cell(provinces.table.rows()[i], drawn);
            beside.colors.push_back(provinces.entries[i].color);
            invented += static_cast<std::size_t>(
                !was.empty() && !equals_ignoring_case(was, spell_province_color(beside.colors.back())));
        }
        // An earlier import made such colours up.
        return invented == 0 ? beside : TableBeside{};
    } catch (const InputError& error) {
        if (error.code() == "table-encoding") throw;
        diagnostics.warn("unused-table", error.where(), fmt::format("this table is not used: {}", error.what()));
        return {};
    }
}

void warn_of_doubts(const ImportedPicture& picture, const RunImage& labels, const std::string& file,
                    Diagnostics& diagnostics) {
    const auto count =
        static_cast<std::size_t>(std::ranges::count(picture.provinces, true, &DrawnProvince::is_doubtful));
    if (count == 0) return;
    const auto first =
        std::ranges::find(picture.provinces, true, &DrawnProvince::is_doubtful) - picture.provinces.begin();
    const Footprint example = measure_footprints(labels, picture.provinces.size())[first + 1];
    const std::string place = fmt::format("at x={} y={}", example.x, example.y);
    const std::string verdict = count * 10 > picture.provinces.size()
                                    ? "The result cannot be relied on: many will be merged, split or missing. Import "
                                      "the picture as it was before it was compressed or shaded"
                                    : "Look at those whose 'doubt' is yes, such as the one " + place;
    diagnostics.warn(
        "unsure", {file},
        fmt::format(
            "unsure of {} of the {}: they differ from their neighbours by little more than the picture's noise. {}",
            count, counted(picture.provinces.size(), "province"), verdict));
}

void list_draft_provinces(const ImportedPicture& found, SourceDraft& draft) {
    draft.are_colors_keys = found.rule == ProvinceRule::colors;
    draft.columns = {{"drawn", true}, {"doubt", true}};
    IdMap uses;
    for (const DrawnProvince& province : found.provinces) uses.set(province.color, uses.get(province.color) + 1);
    for (const auto& [color, kind, is_doubtful] : found.provinces) {
        const bool keeps_color = draft.are_colors_keys || (uses.get(color) == 1 && color != transparent_color);
        draft.provinces.push_back({.color = keeps_color ? std::optional(color) : std::nullopt,
                                   .kind = kind,
                                   .cells = {spell_province_color(color), is_doubtful ? "yes" : ""}});
    }
}

}  // namespace

Path find_picture(const Path& path, Storage& storage, Diagnostics& diagnostics) {
    if (storage.type_of(path) != FileType::folder) return path;
    GameFiles files({path}, storage, diagnostics);
    if (const auto source = find_plain_source(files)) return source->image;
    throw InputError({path.string()}, "this folder has no provinces.png: name the picture itself");
}

PictureDraft draft_picture(RowSource& picture, const Path& file, const Path& folder, PictureOptions options,
                           const std::string& encoding, Storage& storage, Diagnostics& diagnostics) {
    const Path home = file.has_parent_path() ? file.parent_path() : ".";
    // Tables that this import will write are no inputs of it.
    const bool is_in_place = platform::real_path(home) == platform::real_path(folder);
    Storage& tables_storage = is_in_place ? Storage::unrecorded() : storage;
    FolderTables tables = find_folder_tables(home);
    if (const Path namesake = Path(file).replace_extension(".csv"); tables_storage.exists(namesake))
        tables.provinces = namesake;
    TableBeside beside =
        tables.provinces ? read_table_beside(read_table_file(*tables.provinces, tables_storage, encoding), diagnostics)
                         : TableBeside{};
    options.palette = beside.colors;

    PictureDraft result;
    result.found = import_picture(picture, options);
    if (result.found.is_exact && image_format_of(*storage.open(file)) == ImageFormat::png) {
        // It is no drawing, so even the least difference makes another province.
        ImageFile labels(file, storage, Channels::provinces);
        if (labels.is_deep()) result.found = import_picture(labels, options);
    }
    SourceDraft& draft = result.draft;
    draft.labels = std::move(result.found.labels);
    list_draft_provinces(result.found, draft);
    warn_of_doubts(result.found, draft.labels, file.string(), diagnostics);
    if (result.found.uses_palette) {
        draft.are_colors_keys = true;
        draft.table = std::move(beside.text);
        draft.table_file = beside.file;
        draft.carried = read_files_to_carry(home, beside.file, folder, tables_storage);
        if (tables.countries) draft.countries = read_table_file(*tables.countries, tables_storage, encoding).text;
    } else if (!beside.colors.empty() && !is_in_place) {
        diagnostics.warn("unused-table", {beside.file},
                         "this table is not used: its colours are not those of the picture's provinces");
    }
    return result;
}

std::string describe(const ImportedPicture& picture) {
    if (picture.is_exact) return "exact colours with nothing to clean; each colour is a province";
    const bool is_by_color = picture.rule == ProvinceRule::colors;
    return fmt::format("{}{}; each {} is a province",
                       !picture.has_lines ? "colours without lines"
                       : is_by_color      ? "colours with lines between them"
                                          : "an outline map",
                       picture.is_noisy ? ", with noise such as JPEG leaves" : "",
                       is_by_color         ? "colour"
                       : picture.has_lines ? "enclosed area"
                                           : "connected area");
}

}  // namespace mapbake
