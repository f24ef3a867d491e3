#pragma once

#include <cstdint>
#include <vector>

#include "mapbake/model/palette.hpp"
#include "mapbake/raster/field.hpp"
#include "mapbake/raster/field_window.hpp"

namespace mapbake {

/// A map's region field, kept up to date as provinces change hands. It always equals the exact `distance_field` of
/// `region_labels(lookup, palette())`.
class RegionField {
public:
    /// `lookup` must outlive this, and `palette` must cover its ids. Throws UsageError unless the method is exact.
    RegionField(const RunImage& lookup, Palette palette, const FieldOptions& options = {});

    /// Gives province `id` a new entry, such as a copy of its conqueror's, and redoes the field around it. Returns the
    /// parts of `image()` that were redone, for a texture to follow. They lie within the map, and may overlap.
    /// Throws UsageError for an id that the palette lacks.
    std::vector<Window> change(std::uint32_t id, const PaletteEntry& entry);

    [[nodiscard]] const Image& image() const { return image_; }
    [[nodiscard]] const Palette& palette() const { return palette_; }

private:
    /// `window` and the radius around it, or every column once where that would be more.
    [[nodiscard]] Window within_radius(const Window& window) const;
    void redo(const Window& area, std::vector<Window>& redone);

    const RunImage& lookup_;
    Palette palette_;
    FieldOptions options_;
    Image image_;
    /// By id, boxes that together hold the province. Parts that lie far apart have their own, so that the land between
    /// them is left alone.
    std::vector<std::vector<Window>> boxes_;
};

}  // namespace mapbake
