#include "mapbake/folder/bake_folder.hpp"

#include <unordered_map>
#include <unordered_set>

#include "mapbake/core/limits.hpp"
#include "mapbake/folder/current_borders.hpp"
#include "mapbake/folder/file_names.hpp"
#include "mapbake/folder/map_parts.hpp"
#include "mapbake/formats/world_json.hpp"
#include "mapbake/textures/source_images.hpp"

namespace mapbake {
namespace {

/// Whether each value of `attribute` has a region of its own in `palette`. If `is_numbered_by_us`, the values that the
/// world describes must also have the numbers of their places, as `make_palette` gives them.
bool has_regions_of(const Attribute& attribute, const World& world, const Palette& palette, bool is_numbered_by_us) {
    std::unordered_map<std::string_view, std::uint16_t> regions{{"", 0}};
    for (const auto& category : world.categories_of(attribute)) {
        if (is_numbered_by_us && regions.size() <= limits::regions) regions.emplace(category.first, regions.size());
    }
    for (std::size_t index = 0; index < world.provinces.size(); ++index) {
        if (is_water(world.provinces[index].kind)) continue;
        const std::uint16_t region = palette[world.provinces[index].id].region;
        if (regions.emplace(attribute.values[index], region).first->second != region) return false;
    }
    std::unordered_set<std::uint16_t> numbers;
    for (const auto& region : regions) numbers.insert(region.second);
    return numbers.size() == regions.size() || regions.size() > limits::regions;
}

}  // namespace

BakeFolder::BakeFolder(Path path, Storage& storage) : path_(std::move(path)), storage_(storage) {
    for (const char* name : file_names::textures) storage.protect(path_ / name);
}

Lookup BakeFolder::lookup() const {
    return load_lookup(path_ / file_names::lookup, storage_);
}

World BakeFolder::world() const {
    return load_world(path_ / file_names::world, storage_);
}

Palette BakeFolder::palette(const RunImage& ids, const Fills& fills) const {
    Palette entries = load_regions(path_ / file_names::region_map, ids, storage_);
    load_colors(entries, path_ / file_names::color_map, ids, fills, storage_);
    if (const Path stripes = path_ / file_names::stripe_map; storage_.exists(stripes))
        load_stripes(entries, stripes, ids, storage_);
    return entries;
}

FieldFile BakeFolder::province_field(const RunImage& ids) const {
    return {path_ / file_names::province_field, ids, storage_};
}

FieldFile BakeFolder::region_field(const RunImage& ids, const Palette& palette) const {
    return {path_ / file_names::region_field, region_labels(ids, palette), storage_};
}

std::optional<RunImage> BakeFolder::rivers(const RunImage& ids) const {
    const Path path = path_ / file_names::river_map;
    if (!storage_.exists(path)) return std::nullopt;
    check_source(ImageFile(path, storage_), ids, "mapbake lookup");
    return read_rivers(path, ids.width(), ids.height(), storage_);
}

Path BakeFolder::heights(const RunImage& ids) const {
    Path path = path_ / file_names::heights;
    if (!storage_.exists(path)) return {};
    check_source(ImageFile(path, storage_, Channels::stored), ids, "mapbake lookup");
    return path;
}

std::optional<Borders> BakeFolder::borders() const {
    return saved_borders(path_, storage_);
}

std::string BakeFolder::noted_mode() const {
    return std::string(note(ImageFile(path_ / file_names::region_map, storage_, Channels::id_table).notes(), "mode"));
}

std::string BakeFolder::checked_mode(const World& world, const Palette& palette) const {
    const std::string noted = noted_mode();
    std::string mode = noted.empty() ? world.default_mode : noted;
    const Attribute* attribute = world.find_attribute(mode);
    const auto has_its_kind = [&](const Province& province) {
        return province.id < palette.size() && palette[province.id].kind == province.kind;
    };
    if (std::ranges::all_of(world.provinces, has_its_kind) &&
        (attribute == nullptr || has_regions_of(*attribute, world, palette, !noted.empty())))
        return mode;
    throw InputError({(path_ / file_names::world).string()},
                     "this is not the world that the textures beside it were made from: run 'mapbake lookup' again");
}

}  // namespace mapbake
