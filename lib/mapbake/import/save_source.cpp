#include "mapbake/import/save_source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/hash.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/import/country_table.hpp"
#include "mapbake/import/folder_tables.hpp"
#include "mapbake/import/match_rows.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/png_writer.hpp"
#include "mapbake/io/table_file.hpp"
#include "mapbake/platform/files.hpp"
#include "mapbake/storage/output_folder.hpp"
#include "mapbake/world/plain/update_table.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

constexpr auto image_name = "provinces.png";
/// The fingerprint of the colours as they were written, which shows whether the image has been painted on since.
constexpr auto imported_note = "imported";
/// Those of the tables, where they hold nothing but a draft's data.
constexpr auto table_note = "table";
constexpr auto countries_note = "countries";
constexpr auto frame_note = "frame";
constexpr auto record_name = ".mapbake-import";

struct EarlierImage {
    std::optional<RunImage> colors;
    Mark mark = Mark::none;
    ImageNotes notes;
};

EarlierImage read_earlier_image(const Path& path) {
    if (Storage::unrecorded().type_of(path) != FileType::file) return {};
    try {
        ImageFile file(path, Storage::unrecorded());
        RunImage colors = read_province_colors(file, Transparency::keep);
        const bool is_untouched = note(file.notes(), imported_note) == hash_to_string(colors.fingerprint());
        return {std::move(colors), is_untouched ? Mark::certain : Mark::none, file.notes()};
    } catch (const InputError&) {
        return {};
    }
}

std::string fingerprint_of(const std::string& text) {
    return hash_to_string(hash_text(text));
}

std::string spell_frame(const DraftFrame& frame) {
    return fmt::format("{},{},{},{},{}", frame.box.left, frame.box.top, frame.box.right, frame.box.bottom,
                       frame.period);
}

std::optional<DraftFrame> parse_frame(std::string_view text) {
    std::vector<double> numbers;
    for (const auto& part : split(text, ',')) {
        if (const auto number = parse_number(part)) numbers.push_back(*number);
    }
    if (numbers.size() != 5) return std::nullopt;
    return DraftFrame{{numbers[0], numbers[1], numbers[2], numbers[3]}, numbers[4]};
}

/// A new table, with the ids and colours that the earlier one has for its provinces. Nothing if `is_wanted` says no.
template <class Predicate>
std::optional<SettledSource> settle_anew(SourceDraft draft, const EarlierSource& earlier, const Predicate& is_wanted,
                                         Diagnostics& diagnostics) {
    const ProvinceTable table(earlier.table_file, earlier.table);
    const RowMatch match = match_rows(draft, table, earlier);
    std::size_t kept_rows = 0;
    for (std::size_t i = 0; i < match.rows.size(); ++i) {
        if (const auto row = match.rows[i]) {
            draft.provinces[i].color = table.entries[*row].color;
            ++kept_rows;
        }
    }
    SettledSource settled = settle_with_ids(draft, match.ids, earlier.table_file, diagnostics);
    if (!is_wanted(settled.table)) return std::nullopt;
    warn_of_changes(match, table, diagnostics);
    settled.kept_rows = kept_rows;
    settled.added_rows -= kept_rows;
    settled.added_water = 0;
    return settled;
}

void write_colors(OutputFile& file, const RunImage& colors, PngOptions options) {
    options.notes[imported_note] = hash_to_string(colors.fingerprint());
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
    const auto read = [&](const std::optional<Path>& file) {
        return file ? std::optional(read_table_file(*file, disk, options.encoding)) : std::nullopt;
    };
    const auto old_table_file = read(tables.provinces);
    const auto old_table = old_table_file ? std::optional(old_table_file->text) : std::nullopt;
    const auto is_as_imported = [&](const std::optional<std::string>& text, std::string_view name,
                                    const std::string& fresh) {
        return !text || *text == fresh || note(image.notes, name) == fingerprint_of(*text);
    };
    const bool is_unedited =
        old_table ? note(image.notes, table_note) == fingerprint_of(*old_table) : draft.table.empty();
    const Path record_file = folder / record_name;
    const bool has_record = draft.has_data && disk.type_of(record_file) == FileType::file;
    const EarlierSource earlier{table_file.string(),
                                old_table.value_or(""),
                                std::move(image.colors),
                                parse_frame(note(image.notes, frame_note)),
                                has_record ? disk.read(record_file) : "",
                                !is_unedited && !options.is_forced};
    const bool may_renew =
        draft.has_data && old_table && image.mark == Mark::certain && image.notes.contains(table_note);
    const auto loses_nothing = [&](const std::string& fresh) { return is_as_imported(old_table, table_note, fresh); };
    auto renewed = may_renew ? settle_anew(draft, earlier, loses_nothing, diagnostics) : std::nullopt;
    const bool is_anew = renewed || (draft.has_data && !old_table);
    SettledSource settled = renewed ? std::move(*renewed) : settle_draft(draft, earlier, diagnostics);
    PngOptions png{options.compression};
    if (is_anew || is_unedited) png.notes[table_note] = fingerprint_of(settled.table);
    if (draft.frame) png.notes[frame_note] = spell_frame(*draft.frame);

    const Path countries_file = tables.countries.value_or(folder / "countries.csv");
    const auto old_countries_file = read(tables.countries);
    const auto old_countries = old_countries_file ? std::optional(old_countries_file->text) : std::nullopt;
    std::string countries = old_countries.value_or(draft.countries);
    if (is_anew && is_as_imported(old_countries, countries_note, draft.countries)) {
        countries = draft.countries;
        png.notes[countries_note] = fingerprint_of(countries);
    } else if (draft.has_data) {
        countries = with_owners_of(ProvinceTable(table_file.string(), settled.table), countries_file.string(),
                                   countries, draft.countries);
    }
    update_table_file(outputs, table_file, old_table_file, settled.table);
    if (countries != old_countries) update_table_file(outputs, countries_file, old_countries_file, countries);
    if (draft.has_data) outputs.write(record_file, settled.record);
    for (const CarriedFile& file : draft.carried) outputs.update(folder / file.name, std::nullopt, file.content);
    // After the tables that it vouches for, so that a run which is killed between them leaves none looking edited.
    const bool goes_last = may_renew && !platform::is_link(folder / image_name);
    write_colors(goes_last ? outputs.open(folder / image_name) : output.open(image_name), settled.colors, png);
    return {std::move(settled), folder / image_name, table_file};
}

}  // namespace mapbake
