#include "mapbake/bake/baked_map.hpp"

#include <fmt/core.h>

#include <utility>

#include "mapbake/compute/host_device.hpp"
#include "mapbake/raster/composite.hpp"
#include "mapbake/textures/match_colors.hpp"
#include "mapbake/textures/source_images.hpp"
#include "mapbake/textures/textures.hpp"

namespace mapbake {
namespace {

/// Also gives the world the image's size.
RunImage lookup_from(World& world, RowSource& provinces, Diagnostics& diagnostics) {
    const ImageShape shape = provinces.shape();
    if (shape.pixels() <= 0 || shape.pixel_bytes() < 3) throw UsageError("a province image must have pixels of colour");
    world.width = shape.width;
    world.height = shape.height;
    return make_lookup(world, provinces, "the province image", diagnostics);
}

Palette palette_for(const World& world, const RunImage& ids, const BakeOptions& options, Diagnostics& diagnostics) {
    for (const Attribute& attribute : world.attributes) {
        if (attribute.values.size() != world.provinces.size())
            throw UsageError(fmt::format("the attribute '{}' needs one value for each province", attribute.name));
    }
    return make_palette(world, ids, resolve_mode(world, options.mode), options.style.fill, {}, diagnostics);
}

}  // namespace

BakedMap::BakedMap(World world, BakeOptions options, Diagnostics& diagnostics, Storage& storage)
    : BakedMap(make_lookup(world, diagnostics, storage), world, options, diagnostics, storage) {}

BakedMap::BakedMap(World world, RowSource& provinces, BakeOptions options, Diagnostics& diagnostics, Storage& storage)
    : BakedMap(lookup_from(world, provinces, diagnostics), world, options, diagnostics, storage) {}

BakedMap::BakedMap(RunImage ids, World& world, BakeOptions& options, Diagnostics& diagnostics, Storage& storage)
    : world_(std::move(world)),
      provinces_(world_),
      options_(std::move(options)),
      ids_(std::make_unique<RunImage>(std::move(ids))),
      regions_(*ids_, palette_for(world_, *ids_, options_, diagnostics), {options_.radius, world_.wrap_x}),
      province_field_(to_image(distance_field(*ids_, {options_.radius, world_.wrap_x}, host_device()))),
      heights_(heightmap_of(world_, diagnostics, storage)),
      storage_(&storage) {}

PaletteEntry BakedMap::entry_of(std::uint32_t id) const {
    if (provinces_.find(id) == nullptr) throw UsageError(fmt::format("there is no province {}", id));
    return regions_.palette()[id];
}

const Province* BakedMap::province_at(int x, int y) const {
    return x >= 0 && x < ids_->width() && y >= 0 && y < ids_->height() ? provinces_.find(ids_->at(x, y)) : nullptr;
}

void BakedMap::set_color(std::uint32_t id, Rgb color) {
    PaletteEntry entry = entry_of(id);
    entry.color = color;
    regions_.change(id, entry);
}

std::vector<Window> BakedMap::join_region(std::uint32_t id, std::uint32_t other) {
    const PaletteEntry model = entry_of(other);
    const PaletteEntry entry = entry_of(id);
    if (is_water(entry.kind) || is_water(model.kind)) throw UsageError("water belongs to no region");
    return regions_.change(id, {model.color, entry.kind, model.region});
}

Image BakedMap::lookup() const {
    return to_image(to_picture(*ids_, PixelFormat::rgb8));
}

Image BakedMap::color_map() const {
    return to_color_map(regions_.palette());
}

Image BakedMap::region_map() const {
    return to_region_map(regions_.palette());
}

Image BakedMap::mask() const {
    return to_image(to_picture(land_mask(*ids_, regions_.palette()), PixelFormat::gray8));
}

Image BakedMap::draw() {
    Image region_rows = regions_.image();
    const Style& style = options_.style;
    const Palette shown =
        shown_palette(*ids_, world_.wrap_x, regions_.palette(), resolve_mode(world_, options_.mode), style);
    CompositeInputs inputs{*ids_,
                           shown,
                           {region_rows, options_.radius},
                           {province_field_, options_.radius},
                           world_.wrap_x,
                           load_ground(style, heights_, world_.width, world_.height, world_.wrap_x, *storage_)};
    return to_image(composite(std::move(inputs), style, host_device()));
}

}  // namespace mapbake
