#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mapbake/coloring/map_modes.hpp"
#include "mapbake/formats/style_file.hpp"
#include "mapbake/raster/region_field.hpp"

namespace mapbake {

struct BakeOptions {
    /// What to colour by; the world's default if it is empty.
    std::string mode;
    Style style;
    int radius = FieldOptions().radius;
};

/// What `mapbake bake` writes, held in memory, for a program that picks provinces and changes them as it runs.
/// Each image has the pixels of the file of its name. Ids that the world lacks throw UsageError.
class BakedMap {
public:
    /// Reads the world's images from `storage`, which must outlive it. Throws InputError for a bad one, and UsageError
    /// for a bad option.
    BakedMap(World world, BakeOptions options, Diagnostics& diagnostics, Storage& storage = Storage::unrecorded());
    /// Takes the province image from the caller, so that no file is needed.
    BakedMap(World world, RowSource& provinces, BakeOptions options, Diagnostics& diagnostics,
             Storage& storage = Storage::unrecorded());

    /// As it was given: the changes below are to the textures alone.
    [[nodiscard]] const World& world() const { return world_; }
    /// Null outside the map, and where no province claims the pixel.
    [[nodiscard]] const Province* province_at(int x, int y) const;

    /// Changes one texel of the colour map. Borders stay where they are.
    void set_color(std::uint32_t id, Rgb color);
    /// A conquest: `id` takes the colour and the region of the province `other`, and the borders follow.
    /// Gives the parts of the region field that were redone. Throws UsageError if either is water.
    std::vector<Window> join_region(std::uint32_t id, std::uint32_t other);

    [[nodiscard]] Image lookup() const;
    [[nodiscard]] Image color_map() const;
    [[nodiscard]] Image region_map() const;
    [[nodiscard]] Image mask() const;
    [[nodiscard]] const Image& province_field() const { return province_field_; }
    [[nodiscard]] const Image& region_field() const { return regions_.image(); }
    /// map.png: in rgb8, or in rgba8 if the style's sea is transparent.
    [[nodiscard]] Image draw();

private:
    BakedMap(RunImage ids, World& world, BakeOptions& options, Diagnostics& diagnostics, Storage& storage);

    [[nodiscard]] PaletteEntry entry_of(std::uint32_t id) const;

    World world_;
    ProvincesById provinces_;
    BakeOptions options_;
    std::unique_ptr<const RunImage> ids_;  ///< Stays in place when the map is moved, since `regions_` refers to it.
    RegionField regions_;
    Image province_field_;
    Path heights_;
    Storage* storage_;
};

}  // namespace mapbake
