#include "mapbake/world/plain/table_sorter.hpp"

#include <fmt/core.h>

#include "mapbake/core/id_map.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/table_file.hpp"
#include "mapbake/world/plain/plain_tables.hpp"

namespace mapbake {
namespace {

/// Nothing if it has a fault, which the table's own reader will name in its own terms.
std::optional<Table> read_header(const TableFile& file) {
    Table::Names expected = ProvinceTable::headings();
    expected.insert(expected.end(), {"tag", "country", "date", "year", "from", "to", "x", "y", "rank"});
    try {
        return Table(file.name, file.text, expected, Table::Extent::header);
    } catch (const InputError& error) {
        if (error.code() == "table-encoding") throw;
        return std::nullopt;
    }
}

/// With no `role`, its name decides, or else its place in the order.
void put_table(const Path& table, FileRole::Member role, PlainSource& source) {
    if (const FileRole* named = role_named_by(table); role == nullptr && named != nullptr && named->is_table)
        role = named->file;
    if (role == nullptr) role = source.provinces ? &PlainSource::countries : &PlainSource::provinces;
    if (const auto& other = source.*role) {
        throw InputError({table.string()},
                         fmt::format("the source has its {} already, in {}; any other table must be joined to it",
                                     std::ranges::find(file_roles, role, &FileRole::file)->stem, other->string()),
                         "unused-table");
    }
    source.*role = table;
}

}  // namespace

void TableSorter::sort(const std::vector<Path>& tables, PlainSource& source) {
    std::vector<Guess> guesses;
    guesses.reserve(tables.size());
    for (const Path& table : tables) guesses.push_back(guess(table));
    settle_provinces(tables, guesses);
    for (const bool is_known : {true, false}) {
        for (std::size_t i = 0; i < tables.size(); ++i) {
            if ((guesses[i].role != nullptr) == is_known) put_table(tables[i], guesses[i].role, source);
        }
    }
}

std::optional<Path> TableSorter::namesake() {
    const Path table = Path(image_).replace_extension(".csv");
    if (storage_.type_of(table) != FileType::file) return std::nullopt;
    const Guess found = guess(table);
    return found.role == &PlainSource::provinces || found.is_open ? std::optional(table) : std::nullopt;
}

double TableSorter::coverage(const Path& table) {
    if (!patches_) {
        ImageFile image(image_, storage_, Channels::provinces);
        patches_ = list_patches(read_province_colors(image, Transparency::keep, image.name()));
    }
    const TableFile file = read_table_file(table, storage_, encoding_);
    IdMap listed;
    for (const auto& entry : ProvinceTable(file.name, file.text).entries) listed.set(entry.color, 1);
    double covered = 0;
    double all = 0;
    for (const Patch& patch : *patches_) {
        const auto pixels = static_cast<double>(patch.value != transparent_color ? patch.pixels : 0);
        all += pixels;
        covered += pixels * listed.get(patch.value);
    }
    return all > 0 ? covered / all : 0;
}

double TableSorter::coverage_if_any(const Path& table) {
    try {
        return coverage(table);
    } catch (const InputError&) {
        return 0;
    }
}

TableSorter::Guess TableSorter::guess(const Path& path) {
    const auto header = read_header(read_table_file(path, storage_, encoding_));
    if (!header) return {};
    const Table& table = *header;
    const auto has = [&](const Table::Names& names) { return find_heading(table, names).has_value(); };
    const std::string stem = lower_stem(path);
    const bool has_colors =
        ColorColumns(table).exist() || find_province_heading(table, {"color", "colour", "hex", "rgb"});
    const bool has_ids = find_province_column(table).has_value();
    if (has({"date", "year"}) &&
        (stem.find("history") != std::string::npos || (!has_colors && (has_ids || has({"tag"})))))
        return {&PlainSource::history};
    if (has({"from"}) && has({"to"}) && !has_colors) return {&PlainSource::straits};
    if (!has_colors && (has({"rank"}) || (has({"x"}) && has({"y"})) || stem == "places") && !has({"tag"}))
        return {&PlainSource::places};
    const bool is_of_provinces = has({"kind", "province_type"}) || (has_ids && has({"owner"}));
    if (is_of_provinces && has_colors) return {&PlainSource::provinces};
    const bool is_of_countries =
        has({"overlord", "capital"}) || (find_owner_column(table) && !has_ids) || stem.starts_with("countr");
    if (has_colors) return {is_of_countries ? &PlainSource::countries : &PlainSource::provinces, true};
    return {is_of_countries ? &PlainSource::countries : nullptr};
}

void TableSorter::settle_provinces(const std::vector<Path>& tables, std::vector<Guess>& guesses) {
    const auto is_provinces = [](const Guess& guess) { return guess.role == &PlainSource::provinces; };
    const auto first = std::ranges::find_if(guesses, is_provinces);
    const bool is_sure =
        std::ranges::any_of(guesses, [&](const Guess& guess) { return is_provinces(guess) && !guess.is_open; });
    if (first == guesses.begin() && std::ranges::count_if(guesses, is_provinces) == 1) return;
    Guess* best = !is_sure && first != guesses.end() ? &*first : nullptr;
    double most = 0;
    for (std::size_t i = 0; i < guesses.size(); ++i) {
        if (!guesses[i].is_open) continue;
        guesses[i].role = &PlainSource::countries;
        const double share = is_sure ? 0 : coverage_if_any(tables[i]);
        if (share > most) best = &guesses[i];
        most = std::max(most, share);
    }
    if (best != nullptr) best->role = &PlainSource::provinces;
}

}  // namespace mapbake
