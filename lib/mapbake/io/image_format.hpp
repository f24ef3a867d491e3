#pragma once

#include "mapbake/storage/storage.hpp"

namespace mapbake {

enum class ImageFormat { unknown, png, bmp, jpeg, gif, webp };

/// As the file's first bytes say, whatever its name. Throws InputError if it is empty.
ImageFormat image_format_of(const InputFile& file);

}  // namespace mapbake
