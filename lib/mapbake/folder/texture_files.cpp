#include "mapbake/folder/texture_files.hpp"

#include <fmt/core.h>

#include "mapbake/core/limits.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/folder/file_names.hpp"
#include "mapbake/io/png_chain.hpp"
#include "mapbake/textures/source_images.hpp"

namespace mapbake {
namespace {

std::string fingerprint_of(const RunImage& labels) {
    return hash_to_string(labels.fingerprint());
}

/// Shows `visit` the id and the colour of each texel of such a texture as the colour map, and whether it is opaque.
template <class Visit>
void read_texels(ImageFile& file, const RunImage& lookup, const Visit& visit) {
    const ImageShape shape = file.shape();
    if (shape.width != palette_width) {
        throw InputError({file.name()},
                         fmt::format("this texture must be {} pixels wide, not {}", palette_width, shape.width));
    }
    check_source(file, lookup, "mapbake lookup");
    const std::uint32_t highest = lookup.highest_value();
    if (highest >= shape.pixels())
        throw InputError({file.name()}, fmt::format("the lookup has the id {}, which this texture lacks", highest));
    file.visit({0, shape.height}, [&](int y, const std::uint8_t* texel) {
        for (int x = 0; x < palette_width; ++x, texel += shape.pixel_bytes())
            visit(std::size_t{palette_width} * y + x, Rgb{texel[0], texel[1], texel[2]},
                  shape.format == PixelFormat::rgb8 || texel[3] >= 128);
    });
}

void write_heights(OutputFile& file, const Path& heightmap, const PngOptions& options, Storage& storage) {
    // The largest heightmaps are PNG already, and would take longer to compress than the rest of a bake.
    if (copy_png(file, *storage.open(heightmap), options.notes)) return;
    const auto heights = open_heightmap(heightmap, storage);
    Picture picture = picture_by_rows(heights->shape(), [&](int y, std::uint8_t* out) {
        heights->visit({y, y + 1}, [&](int /*y*/, const std::uint8_t* row) {
            std::copy_n(row, heights->shape().row_bytes(), out);
        });
    });
    picture.done_above = [&](int y) { heights->release_above(y); };
    write_png(file, picture, options);
}

}  // namespace

void write_textures(OutputFolder& folder, const Textures& textures, const Fills& fills, Compression compression,
                    Storage& storage) {
    const auto& [lookup, palette, mode, rivers, heights] = textures;
    const std::string source = fingerprint_of(lookup.ids);
    const ImageNotes notes{{"source", source}};
    ImageNotes color_notes{{"source", source}, {"undefined", to_hex(fills.undefined)}};
    for (const Kind kind : all_kinds) color_notes.emplace(name_of(kind), to_hex(fills.of(kind)));
    const Image colors = to_color_map(palette);
    const Image regions = to_region_map(palette);
    const RunImage mask = land_mask(lookup.ids, palette);
    std::optional<Image> stripes;
    if (std::ranges::any_of(palette, [](const PaletteEntry& entry) { return entry.stripes.has_value(); }))
        stripes = to_stripe_map(palette);

    PngChain chain;
    const auto add = [&](const char* name, Picture picture, ImageNotes its_notes) {
        chain.add(sink_of(folder.open(name)), std::move(picture), {compression, std::move(its_notes)});
    };
    add(file_names::lookup, to_picture(lookup.ids, PixelFormat::rgb8), {{"wrap", lookup.wrap ? "1" : "0"}});
    add(file_names::color_map, to_picture(colors), color_notes);
    add(file_names::region_map, to_picture(regions), {{"source", source}, {"mode", mode}});
    add(file_names::mask, to_picture(mask, PixelFormat::gray8), {});
    if (stripes) add(file_names::stripe_map, to_picture(*stripes), notes);
    if (rivers) add(file_names::river_map, to_picture(*rivers, PixelFormat::gray8), notes);
    chain.write();
    if (!heights.empty()) write_heights(folder.open(file_names::heights), heights, {compression, notes}, storage);
    // Later tools would draw those of an earlier world. What was just written is never removed.
    for (const char* name : {file_names::stripe_map, file_names::river_map, file_names::heights}) folder.remove(name);
}

void check_source(const ImageFile& file, const RunImage& labels, std::string_view remedy) {
    const std::string_view source = note(file.notes(), "source");
    if (!source.empty() && source != fingerprint_of(labels)) {
        throw InputError({file.name()},
                         fmt::format("this file was made for another map, date or mode: run '{}' again", remedy));
    }
}

Palette load_regions(const Path& path, const RunImage& lookup, Storage& storage) {
    ImageFile file(path, storage, Channels::id_table);
    Palette palette;
    read_texels(file, lookup, [&](std::size_t id, Rgb texel, bool /*is_opaque*/) {
        if (texel.b >= all_kinds.size())
            throw InputError({file.name()},
                             fmt::format("this is no region map: the id {} has the kind {}", id, texel.b));
        palette.push_back({.kind = static_cast<Kind>(texel.b), .region = static_cast<std::uint16_t>(texel.packed())});
    });
    return palette;
}

void load_colors(Palette& palette, const Path& path, const RunImage& lookup, const Fills& fills, Storage& storage) {
    ImageFile file(path, storage, Channels::id_table);
    std::array<std::optional<Rgb>, all_kinds.size()> baked_fills;
    for (const Kind kind : all_kinds)
        baked_fills.at(static_cast<std::size_t>(kind)) = parse_color(note(file.notes(), name_of(kind)));
    read_texels(file, lookup, [&](std::size_t id, Rgb texel, bool /*is_opaque*/) {
        if (id >= palette.size()) return;
        PaletteEntry& entry = palette[id];
        const bool is_fill = entry.region == 0 && texel == baked_fills.at(static_cast<std::size_t>(entry.kind));
        entry.color = is_fill ? fills.of(entry.kind) : texel;
        if (id == 0 && texel == parse_color(note(file.notes(), "undefined"))) entry.color = fills.undefined;
    });
}

void load_stripes(Palette& palette, const Path& path, const RunImage& lookup, Storage& storage) {
    ImageFile stripes(path, storage, Channels::id_table);
    read_texels(stripes, lookup, [&](std::size_t id, Rgb texel, bool is_opaque) {
        if (is_opaque && id < palette.size()) palette[id].stripes = texel;
    });
}

ImageNotes field_notes(const RunImage& labels, FieldKind kind, const FieldOptions& options) {
    return {{"field",
             std::array{"province", "region", "province-curves", "region-curves"}.at(static_cast<std::size_t>(kind))},
            {"radius", std::to_string(options.radius)},
            {"wrap", options.wrap ? "1" : "0"},
            {"source", fingerprint_of(labels)}};
}

FieldFile::FieldFile(const Path& path, const RunImage& labels, Storage& storage)
    : image(path, storage, Channels::gray), wrap(note(image.notes(), "wrap") == "1") {
    const ImageShape shape = image.shape();
    if (shape.width != labels.width() || shape.height != labels.height()) {
        throw InputError({image.name()},
                         fmt::format("the field is {}x{} pixels and the lookup is {}x{}: run 'mapbake jfa' again",
                                     shape.width, shape.height, labels.width(), labels.height()));
    }
    check_source(image, labels, "mapbake jfa");
    is_to_curves = note(image.notes(), "field").ends_with("-curves");
    const auto noted = parse_integer(note(image.notes(), "radius"));
    if (noted) radius = static_cast<int>(std::clamp<std::int64_t>(*noted, 1, limits::field_radius));
}

}  // namespace mapbake
