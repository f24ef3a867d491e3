#pragma once

#include <memory>
#include <string>

#include "mapbake/bake/file_names.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/png_writer.hpp"
#include "mapbake/raster/field.hpp"
#include "mapbake/raster/palette.hpp"
#include "mapbake/raster/style.hpp"
#include "mapbake/world/world.hpp"

/// The textures of a bake folder. Each one notes a fingerprint of what it was made from, so that a file left over from
/// another bake is an InputError and never a wrong picture. Files without notes, from other programs, are trusted.
namespace mapbake {

struct Lookup {
    RunImage ids;
    /// Whether the map's left and right sides are joined.
    bool wrap = false;
};

/// Writes the lookup, colour map, region map and land mask. None replaces an older one until all are written.
void save_textures(const Path& folder, const Lookup& lookup, const Palette& palette, const std::string& mode,
                   const Fills& fills, Compression compression);

Lookup load_lookup(const Path& path);

/// The kinds and regions in a region map; the colours stay black.
Palette load_regions(const Path& path, const RunImage& lookup);

/// The region map and colour map of `folder`. Provinces that still have the fill of the style they were baked with
/// get that of `fills`.
Palette load_palette(const Path& folder, const RunImage& lookup, const Fills& fills);

/// The mode that the folder's textures were made for. Throws InputError if `world`, the folder's own, has since been
/// replaced by one whose regions or kinds are not those of `palette`.
std::string baked_mode(const Path& folder, const World& world, const Palette& palette);

enum class FieldKind { province, region, province_curves, region_curves };

/// The notes for a field of `labels`.
ImageNotes field_notes(const RunImage& labels, FieldKind kind, const FieldOptions& options);

struct FieldFile {
    /// Throws InputError unless the file is a field of `labels`.
    FieldFile(const Path& path, const RunImage& labels);

    ImageFile image;
    int radius = FieldOptions().radius;
    bool is_to_curves = false;
    bool wrap = false;
};

}  // namespace mapbake
