#include "mapbake/textures/textures.hpp"

#include <fmt/core.h>

#include <list>
#include <unordered_map>

#include "mapbake/coloring/map_modes.hpp"
#include "mapbake/coloring/styled_palette.hpp"
#include "mapbake/core/error.hpp"
#include "mapbake/core/hash.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/textures/match_colors.hpp"
#include "mapbake/textures/source_images.hpp"

namespace mapbake {
namespace {

std::string fingerprint_of(const RunImage& labels) {
    return hash_to_string(labels.fingerprint());
}

void check_source(const ImageFile& file, const RunImage& labels, std::string_view remedy) {
    const std::string_view source = note(file.notes(), "source");
    if (!source.empty() && source != fingerprint_of(labels)) {
        throw InputError({file.name()},
                         fmt::format("this file was made for another map, date or mode: run '{}' again", remedy));
    }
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

void write_heights(OutputFile& file, const Path& heightmap, const PngOptions& options) {
    // The largest heightmaps are PNG already, and would take longer to compress than the rest of a bake.
    if (copy_png(file, InputFile(heightmap.string()), options.notes)) return;
    const auto heights = open_heightmap(heightmap);
    Picture picture = picture_by_rows(heights->shape(), [&](int y, std::uint8_t* out) {
        heights->visit({y, y + 1}, [&](int /*y*/, const std::uint8_t* row) {
            std::copy_n(row, heights->shape().row_bytes(), out);
        });
    });
    picture.done_above = [&](int y) { heights->release_above(y); };
    write_png(file, picture, options);
}

}  // namespace

Textures make_textures(const World& world, std::string_view typed_mode, const Fills& fills, Diagnostics& diagnostics) {
    Textures textures;
    textures.mode = resolve_mode(world, typed_mode);
    Diagnostics of_images;
    // Each picture may have to be decoded from its top, on one thread.
    parallel_invoke({[&] {
                         textures.lookup = {make_lookup(world, diagnostics), world.wrap_x};
                     },
                     [&] {
                         textures.rivers = rivers_of(world, of_images);
                         textures.heights = heightmap_of(world, of_images);
                     }});
    textures.palette = make_palette(world, textures.lookup.ids, textures.mode, fills, {}, diagnostics);
    diagnostics.absorb(of_images);
    return textures;
}

void save_textures(const Path& folder, const Textures& textures, const Fills& fills, Compression compression,
                   bool is_repaint) {
    const auto& [lookup, palette, mode, rivers, heights] = textures;
    std::list<OutputFile> files;
    const auto write = [&](const char* name, const Picture& picture, ImageNotes notes) {
        write_png(files.emplace_back(folder / name), picture, {compression, std::move(notes)});
    };
    const std::string source = fingerprint_of(lookup.ids);
    ImageNotes color_notes{{"source", source}, {"undefined", to_hex(fills.undefined)}};
    for (const Kind kind : all_kinds) color_notes.emplace(name_of(kind), to_hex(fills.of(kind)));
    if (!is_repaint)
        write(file_names::lookup, to_picture(lookup.ids, PixelFormat::rgb8), {{"wrap", lookup.wrap ? "1" : "0"}});
    write(file_names::color_map, to_picture(to_color_map(palette)), color_notes);
    write(file_names::region_map, to_picture(to_region_map(palette)), {{"source", source}, {"mode", mode}});
    if (!is_repaint) write(file_names::mask, to_picture(land_mask(lookup.ids, palette), PixelFormat::gray8), {});
    const ImageNotes notes{{"source", source}};
    const bool has_stripes =
        std::ranges::any_of(palette, [](const PaletteEntry& entry) { return entry.stripes.has_value(); });
    if (has_stripes) write(file_names::stripe_map, to_picture(to_stripe_map(palette)), notes);
    if (rivers) write(file_names::river_map, to_picture(*rivers, PixelFormat::gray8), notes);
    if (!heights.empty())
        write_heights(files.emplace_back(folder / file_names::heights), heights, {compression, notes});
    for (OutputFile& file : files) file.commit();
    for (const auto& [name, is_made] : {std::pair(file_names::stripe_map, has_stripes),
                                        {file_names::river_map, is_repaint || rivers},
                                        {file_names::heights, is_repaint || !heights.empty()}}) {
        if (!is_made && notes_at(folder / name).value_or(ImageNotes()).contains("source"))
            std::filesystem::remove(folder / name);
    }
}

Lookup load_lookup(const Path& path) {
    ImageFile file(path);
    Lookup lookup{read_runs(file), note(file.notes(), "wrap") == "1"};
    if (file.shape().format == PixelFormat::rgba8)
        lookup.ids = lookup.ids.transformed([](std::uint32_t rgba) { return rgba & limits::province_id; });
    return lookup;
}

Palette load_regions(const Path& path, const RunImage& lookup) {
    ImageFile file(path);
    Palette palette;
    read_texels(file, lookup, [&](std::size_t id, Rgb texel, bool /*is_opaque*/) {
        if (texel.b >= all_kinds.size())
            throw InputError({file.name()},
                             fmt::format("this is no region map: the id {} has the kind {}", id, texel.b));
        palette.push_back({.kind = static_cast<Kind>(texel.b), .region = static_cast<std::uint16_t>(texel.packed())});
    });
    return palette;
}

Palette load_palette(const Path& folder, const RunImage& lookup, const Fills& fills) {
    Palette palette = load_regions(folder / file_names::region_map, lookup);
    ImageFile file(folder / file_names::color_map);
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
    if (!path_exists(folder / file_names::stripe_map)) return palette;
    ImageFile stripes(folder / file_names::stripe_map);
    read_texels(stripes, lookup, [&](std::size_t id, Rgb texel, bool is_opaque) {
        if (is_opaque && id < palette.size()) palette[id].stripes = texel;
    });
    return palette;
}

std::string noted_mode(const Path& folder) {
    return std::string(note(ImageFile(folder / file_names::region_map).notes(), "mode"));
}

Palette styled_palette(const Path& folder, const Lookup& lookup, const Palette& palette, const Style& style) {
    if (!style.wasteland.enabled || !is_country_attribute(noted_mode(folder))) return styled(palette, style, nullptr);
    const WastelandNeighbors shores(lookup.ids, lookup.wrap, palette);
    return styled(palette, style, &shores);
}

Path heights_in(const Path& folder, const RunImage& lookup) {
    Path path = folder / file_names::heights;
    if (!path_exists(path)) return {};
    check_source(ImageFile(path, Channels::stored), lookup, "mapbake lookup");
    return path;
}

std::optional<RunImage> load_rivers(const Path& folder, const RunImage& lookup) {
    const Path path = folder / file_names::river_map;
    if (!path_exists(path)) return std::nullopt;
    check_source(ImageFile(path), lookup, "mapbake lookup");
    return read_rivers(path, lookup.width(), lookup.height());
}

std::string baked_mode(const Path& folder, const World& world, const Palette& palette) {
    std::string mode = noted_mode(folder);
    if (mode.empty()) mode = world.default_mode;
    const Attribute* attribute = world.find_attribute(mode);
    std::unordered_map<std::string_view, std::uint16_t> regions{{"", 0}};
    for (std::size_t index = 0; index < world.provinces.size(); ++index) {
        const Province& province = world.provinces[index];
        const PaletteEntry* entry = province.id < palette.size() ? &palette[province.id] : nullptr;
        const bool has_value = attribute != nullptr && province.kind == Kind::land;
        if (entry == nullptr || entry->kind != province.kind ||
            (has_value && regions.emplace(attribute->values[index], entry->region).first->second != entry->region)) {
            throw InputError(
                {(folder / file_names::world).string()},
                "this is not the world that the textures beside it were made from: run 'mapbake lookup' again");
        }
    }
    return mode;
}

ImageNotes field_notes(const RunImage& labels, FieldKind kind, const FieldOptions& options) {
    return {{"field",
             std::array{"province", "region", "province-curves", "region-curves"}.at(static_cast<std::size_t>(kind))},
            {"radius", std::to_string(options.radius)},
            {"wrap", options.wrap ? "1" : "0"},
            {"source", fingerprint_of(labels)}};
}

FieldFile::FieldFile(const Path& path, const RunImage& labels)
    : image(path, Channels::gray), wrap(note(image.notes(), "wrap") == "1") {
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
