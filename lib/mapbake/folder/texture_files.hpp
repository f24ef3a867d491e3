#pragma once

#include "mapbake/io/image_file.hpp"
#include "mapbake/io/png_writer.hpp"
#include "mapbake/raster/field.hpp"
#include "mapbake/storage/output_folder.hpp"
#include "mapbake/textures/textures.hpp"

/// The textures as files. Each one notes a fingerprint of what it was made from, so that a file left over from another
/// bake is an InputError and never a wrong picture. Files without notes, from other programs, are trusted.
namespace mapbake {

/// Writes the lookup, colour map, region map and land mask, and the stripes, rivers and heights if there are any. Those
/// of an earlier world that this one lacks are removed.
void write_textures(OutputFolder& folder, const Textures& textures, const Fills& fills, Compression compression,
                    Storage& storage);

/// Throws InputError if `file` notes that it was made from other labels. `remedy` is the command that makes it.
void check_source(const ImageFile& file, const RunImage& labels, std::string_view remedy);

/// The kinds and regions in a region map; the colours stay black.
Palette load_regions(const Path& path, const RunImage& lookup, Storage& storage);
/// These fill in a palette from `load_regions`. Provinces that still have the fill of the style that they were baked
/// with get that of `fills`.
void load_colors(Palette& palette, const Path& path, const RunImage& lookup, const Fills& fills, Storage& storage);
void load_stripes(Palette& palette, const Path& path, const RunImage& lookup, Storage& storage);

enum class FieldKind { province, region, province_curves, region_curves };

/// The notes for a field of `labels`.
ImageNotes field_notes(const RunImage& labels, FieldKind kind, const FieldOptions& options);

struct FieldFile {
    /// Throws InputError unless the file is a field of `labels`.
    FieldFile(const Path& path, const RunImage& labels, Storage& storage);

    ImageFile image;
    int radius = FieldOptions().radius;
    bool is_to_curves = false;
    bool wrap = false;
};

}  // namespace mapbake
