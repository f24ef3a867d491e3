#pragma once

#include <memory>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/image.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

/// A PNG, BMP, JPEG, GIF or WebP file, told apart by its content, as rgb8 or rgba8. A photograph is turned as its EXIF
/// data says, and an animation gives its first frame. Throws InputError, also past `limits::drawing_pixels`.
///
/// `ImageFile` reads only the first two, so that the tools that need no more load none of these libraries.
std::unique_ptr<RowSource> open_picture(const Path& path, Storage& storage, Diagnostics& diagnostics);

}  // namespace mapbake
