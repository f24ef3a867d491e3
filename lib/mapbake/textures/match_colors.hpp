#pragma once

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/id_map.hpp"
#include "mapbake/model/world.hpp"
#include "mapbake/storage/storage.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {

/// Each pixel's province id, from the world's province image. A colour that no province has gives id 0 and a warning
/// with its count and position. A painted colour that several have goes to the first, with a warning. If the image
/// is plainly a drawing, one warning says that instead.
RunImage make_lookup(const World& world, Diagnostics& diagnostics, Storage& storage = Storage::unrecorded());

/// The same for an image that the caller supplies. `name` is what messages call it.
RunImage make_lookup(const World& world, RowSource& image, const std::string& name, Diagnostics& diagnostics);

/// The colours of the world's province image, as `read_province_colors` gives them.
RunImage read_colors(const World& world, RowSource& image, const std::string& name = {});

/// A painted colour that no province has, or that several have.
struct ColorFault {
    std::string_view code;
    std::string message;
    Patch patch;
};

struct ColorMatch {
    /// By colour: the id of the province that gets its pixels.
    IdMap ids;
    /// Of a drawing, the colours that no province has are the one fault "drawn-picture".
    std::vector<ColorFault> faults;
};

/// `patches` are those of `colors`.
ColorMatch match_colors(const World& world, const RunImage& colors, const std::vector<Patch>& patches);

}  // namespace mapbake
