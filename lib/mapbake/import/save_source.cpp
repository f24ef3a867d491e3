#include "mapbake/import/save_source.hpp"

#include <algorithm>

#include "mapbake/core/hash.hpp"
#include "mapbake/import/folder_tables.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/png_writer.hpp"
#include "mapbake/platform/files.hpp"
#include "mapbake/storage/output_folder.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

constexpr auto image_name = "provinces.png";
/// The fingerprint of the colours as they were written, which shows whether the image has been painted on since.
constexpr auto imported_note = "imported";

struct EarlierImage {
    std::optional<RunImage> colors;
    Mark mark = Mark::none;
};

EarlierImage read_earlier_image(const Path& path) {
    if (Storage::unrecorded().type_of(path) != FileType::file) return {};
    try {
        ImageFile file(path, Storage::unrecorded());
        RunImage colors = read_province_colors(file, Transparency::keep);
        const bool is_untouched = note(file.notes(), imported_note) == hash_to_string(colors.fingerprint());
        return {std::move(colors), is_untouched ? Mark::certain : Mark::none};
    } catch (const InputError&) {
        return {};
    }
}

void write_colors(OutputFile& file, const RunImage& colors, Compression compression) {
    const PngOptions options{compression, {{imported_note, hash_to_string(colors.fingerprint())}}};
    if (colors.highest_value() != transparent_color)
        return write_png(file, to_picture(colors, PixelFormat::rgb8), options);
    const RunImage rgba =
        colors.transformed([](std::uint32_t color) { return color == transparent_color ? 0 : color | 0xFF000000U; });
    write_png(file, to_picture(rgba, PixelFormat::rgba8), options);
}

}  // namespace

SavedSource save_source(OutputSet& outputs, const Path& folder, const SourceDraft& draft, const SaveOptions& options,
                        Diagnostics& diagnostics) {
    // The folder's own files are no inputs: a build rule that listed them would depend on itself.
    Storage& disk = Storage::unrecorded();
    const auto mark = std::make_shared<Mark>();
    OutputFolder& output = outputs.folder(
        folder, {.author = "import", .mark_of = [mark](auto&&...) { return *mark; }, .is_forced = options.is_forced});
    EarlierImage image = read_earlier_image(folder / image_name);
    *mark = image.mark;
    output.check(image_name);

    const FolderTables tables = find_folder_tables(folder);
    const Path table_file = tables.provinces.value_or(folder / "provinces.csv");
    const auto old_table = tables.provinces ? std::optional(disk.read(table_file)) : std::nullopt;
    SettledSource settled =
        settle_draft(draft, {table_file.string(), old_table.value_or(""), std::move(image.colors)}, diagnostics);
    write_colors(output.open(image_name), settled.colors, options.compression);
    outputs.update(platform::is_link(table_file) ? platform::real_path(table_file) : table_file, old_table,
                   settled.table);
    if (!tables.countries) outputs.update(folder / "countries.csv", std::nullopt, draft.countries);
    return {std::move(settled), folder / image_name, table_file};
}

}  // namespace mapbake
