#pragma once

#include <memory>
#include <optional>
#include <string>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/folder/file_names.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/png_writer.hpp"
#include "mapbake/model/palette.hpp"
#include "mapbake/model/style.hpp"
#include "mapbake/model/world.hpp"
#include "mapbake/raster/field.hpp"

/// The textures of a bake folder. Each one notes a fingerprint of what it was made from, so that a file left over from
/// another bake is an InputError and never a wrong picture. Files without notes, from other programs, are trusted.
namespace mapbake {

struct Lookup {
    RunImage ids;
    /// Whether the map's left and right sides are joined.
    bool wrap = false;
};

/// What `lookup` makes of a world.
struct Textures {
    Lookup lookup;
    Palette palette;
    std::string mode;
    std::optional<RunImage> rivers;
    /// The heightmap's file, or empty.
    Path heights;
};

/// `typed_mode` is as `resolve_mode` takes it.
Textures make_textures(const World& world, std::string_view typed_mode, const Fills& fills, Diagnostics& diagnostics);

/// Writes the lookup, colour map, region map and land mask, and the stripes, rivers and heights if there are any. None
/// replaces an older one until all are written. Those of an earlier world that this one lacks are removed.
/// A repaint leaves the folder's lookup, mask, rivers and heights alone.
void save_textures(const Path& folder, const Textures& textures, const Fills& fills, Compression compression,
                   bool is_repaint = false);

Lookup load_lookup(const Path& path);

/// The kinds and regions in a region map; the colours stay black.
Palette load_regions(const Path& path, const RunImage& lookup);

/// The region map, colour map and stripe map of `folder`. Provinces that still have the fill of the style they were
/// baked with get that of `fills`.
Palette load_palette(const Path& folder, const RunImage& lookup, const Fills& fills);

/// `palette`, which is the folder's, as `style` shows it.
Palette styled_palette(const Path& folder, const Lookup& lookup, const Palette& palette, const Style& style);

/// The folder's heights, or an empty path.
Path heights_in(const Path& folder, const RunImage& lookup);
std::optional<RunImage> load_rivers(const Path& folder, const RunImage& lookup);

/// The mode that the folder's textures were made for; empty if they do not say.
std::string noted_mode(const Path& folder);

/// The same, or else the world's default. Throws InputError if `world`, the folder's own, has since been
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
