#pragma once

#include <optional>
#include <string>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/model/palette.hpp"
#include "mapbake/model/style.hpp"
#include "mapbake/model/world.hpp"
#include "mapbake/storage/storage.hpp"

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
Textures make_textures(const World& world, std::string_view typed_mode, const Fills& fills, Diagnostics& diagnostics,
                       Storage& storage = Storage::unrecorded());

/// `palette`, which was made for `mode`, as `style` shows it.
Palette shown_palette(const RunImage& ids, bool wrap, const Palette& palette, std::string_view mode,
                      const Style& style);

}  // namespace mapbake
