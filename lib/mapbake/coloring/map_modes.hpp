#pragma once

#include <string>
#include <vector>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/model/palette.hpp"
#include "mapbake/model/style.hpp"
#include "mapbake/model/world.hpp"

/// A mode is an attribute by which the map is coloured, or "province" for the image's own colours.
namespace mapbake {

std::vector<std::string> known_modes(const World& world);

/// The mode that `typed` means; the world's default if it is empty. Throws UsageError, listing the modes, for an
/// unknown one.
std::string resolve_mode(const World& world, std::string_view typed);

/// Each province's colour and region in `mode`. Provinces with one value form one region; water and provinces with no
/// value get `fills`. Values that have no colour of their own get a place on a ramp if they are numbers or dates, are
/// their own colour if written as one, or else get a generated colour that differs from their neighbours'. A country's
/// generated colour depends only on its tag, and comes with a warning at `where`. The owner mode has stripes.
Palette make_palette(const World& world, const RunImage& lookup, std::string_view mode, const Fills& fills,
                     const Location& where, Diagnostics& diagnostics);

}  // namespace mapbake
