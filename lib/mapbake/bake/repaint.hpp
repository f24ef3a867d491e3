#pragma once

#include <array>

#include "mapbake/textures/textures.hpp"

/// A change of owners, colours or names leaves the large textures of a bake folder as they are.
namespace mapbake {

inline constexpr std::array large_textures{file_names::lookup, file_names::mask, file_names::river_map,
                                           file_names::heights};

/// A hash of all that `large_textures` take from a world, besides the pixels of its images.
std::uint64_t basis_of_large_textures(const World& world);

/// Like `make_textures`, for a folder that has this world's `large_textures` already. Save them as a repaint.
Textures repaint_textures(const Path& folder, const World& world, std::string_view typed_mode, const Fills& fills,
                          Diagnostics& diagnostics);

}  // namespace mapbake
