#pragma once

#include <cstdint>
#include <span>

#include "mapbake/core/image.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

/// `deep` has the pixels of an image with 16 bits to a channel, as a PNG stores them, and `reduced` the same with 8,
/// in `shape`. If that has made two colours one, gives every colour a made-up one of its own. Throws InputError if
/// there are more than a map can have provinces.
void keep_colors_apart(std::span<const std::uint8_t> deep, std::span<std::uint8_t> reduced, ImageShape shape,
                       const InputFile& file);

}  // namespace mapbake
