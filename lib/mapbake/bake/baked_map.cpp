#include "mapbake/bake/baked_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "mapbake/bake/match_colors.hpp"
#include "mapbake/raster/composite.hpp"

namespace mapbake {

BakedMap::BakedMap(World world, BakeOptions options, Diagnostics& diagnostics)
    : world_(std::move(world)), options_(std::move(options)), ids_(make_lookup(world_, diagnostics)) {
    bake(diagnostics);
}

BakedMap::BakedMap(World world, RowSource& provinces, BakeOptions options, Diagnostics& diagnostics)
    : world_(std::move(world)), options_(std::move(options)) {
    const ImageShape shape = provinces.shape();
    if (shape.pixels() <= 0 || shape.pixel_bytes() < 3) throw UsageError("a province image must have pixels of colour");
    world_.width = shape.width;
    world_.height = shape.height;
    ids_ = make_lookup(world_, provinces, "the province image", diagnostics);
    bake(diagnostics);
}

void BakedMap::bake(Diagnostics& diagnostics) {
    for (const Attribute& attribute : world_.attributes) {
        if (attribute.values.size() != world_.provinces.size())
            throw UsageError(fmt::format("the attribute '{}' needs one value for each province", attribute.name));
    }
    palette_ = make_palette(world_, ids_, resolve_mode(world_, options_.mode), options_.style.fill, {}, diagnostics);
    province_field_ = field_of(ids_);
    region_field_ = field_of(region_labels(ids_, palette_));
}

Image BakedMap::field_of(const RunImage& labels) const {
    return to_image(distance_field(labels, {.radius = options_.radius, .wrap = world_.wrap_x}, *options_.device));
}

const Province* BakedMap::find(std::uint32_t id) const {
    const auto province = std::ranges::find(world_.provinces, id, &Province::id);
    return province == world_.provinces.end() ? nullptr : &*province;
}

PaletteEntry& BakedMap::entry_of(std::uint32_t id) {
    if (find(id) == nullptr) throw UsageError(fmt::format("there is no province {}", id));
    return palette_[id];
}

const Province* BakedMap::province_at(int x, int y) const {
    return x >= 0 && x < ids_.width() && y >= 0 && y < ids_.height() ? find(ids_.at(x, y)) : nullptr;
}

void BakedMap::set_color(std::uint32_t id, Rgb color) {
    entry_of(id).color = color;
}

void BakedMap::join_region(std::uint32_t id, std::uint32_t other) {
    const PaletteEntry& model = entry_of(other);
    PaletteEntry& entry = entry_of(id);
    if (is_water(entry.kind) || is_water(model.kind)) throw UsageError("water belongs to no region");
    entry = {model.color, entry.kind, model.region};
    region_field_ = field_of(region_labels(ids_, palette_));
}

Image BakedMap::lookup() const {
    return to_image(to_picture(ids_, PixelFormat::rgb8));
}

Image BakedMap::color_map() const {
    return to_color_map(palette_);
}

Image BakedMap::region_map() const {
    return to_region_map(palette_);
}

Image BakedMap::mask() const {
    return to_image(to_picture(land_mask(ids_, palette_), PixelFormat::gray8));
}

Image BakedMap::draw() {
    const CompositeInputs inputs{
        ids_, palette_, {region_field_, options_.radius}, {province_field_, options_.radius}, world_.wrap_x};
    return to_image(composite(inputs, options_.style, *options_.device));
}

}  // namespace mapbake
