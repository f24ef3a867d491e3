#pragma once

#include <string_view>

#include "mapbake/storage/storage.hpp"

namespace mapbake::shapes {

/// Throws an InputError that has the command which makes GeoJSON of `path`. `format` follows "this is".
[[noreturn]] void ask_for_conversion(const Path& path, std::string_view format);

/// Whether `path` is for `read_shapes`, and not a picture. Asks for a conversion if it is a shapefile, a folder with
/// one, or in another format that GDAL reads.
bool holds_shapes(const Path& path, Storage& storage);

}  // namespace mapbake::shapes
