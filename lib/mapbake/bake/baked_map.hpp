#pragma once

#include <string>

#include "mapbake/bake/map_modes.hpp"
#include "mapbake/compute/host_device.hpp"
#include "mapbake/raster/field.hpp"

namespace mapbake {

struct BakeOptions {
    /// What to colour by; the world's default if it is empty.
    std::string mode;
    Style style;
    int radius = FieldOptions().radius;
    /// Must outlive the map.
    Device* device = &host_device();
};

/// What `mapbake bake` writes, held in memory, for a program that picks provinces and changes them as it runs.
/// Each image has the pixels of the file of its name. Ids that the world lacks throw UsageError.
class BakedMap {
public:
    /// Reads the world's images. Throws InputError for a bad one, and UsageError for a bad option.
    BakedMap(World world, BakeOptions options, Diagnostics& diagnostics);
    /// Takes the province image from the caller, so that no file is needed.
    BakedMap(World world, RowSource& provinces, BakeOptions options, Diagnostics& diagnostics);

    /// As it was given: the changes below are the palette's alone.
    [[nodiscard]] const World& world() const { return world_; }
    /// Null outside the map, and where no province claims the pixel.
    [[nodiscard]] const Province* province_at(int x, int y) const;

    /// Changes one texel of the colour map. Borders stay where they are.
    void set_color(std::uint32_t id, Rgb color);
    /// A conquest: `id` takes the colour and the region of the province `other`, and the borders follow.
    /// Throws UsageError if either is water.
    void join_region(std::uint32_t id, std::uint32_t other);

    [[nodiscard]] Image lookup() const;
    [[nodiscard]] Image color_map() const;
    [[nodiscard]] Image region_map() const;
    [[nodiscard]] Image mask() const;
    [[nodiscard]] const Image& province_field() const { return province_field_; }
    [[nodiscard]] const Image& region_field() const { return region_field_; }
    /// map.png, in rgb8.
    [[nodiscard]] Image draw();

private:
    void bake(Diagnostics& diagnostics);
    [[nodiscard]] Image field_of(const RunImage& labels) const;
    [[nodiscard]] const Province* find(std::uint32_t id) const;
    [[nodiscard]] PaletteEntry& entry_of(std::uint32_t id);

    World world_;
    BakeOptions options_;
    RunImage ids_;
    Palette palette_;
    Image province_field_;
    Image region_field_;
};

}  // namespace mapbake
