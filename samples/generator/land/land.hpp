#pragma once

#include <optional>
#include <string>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/runs.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake::generator {

struct LandOptions {
    /// The highest level that is water, in the file's own range.
    std::optional<int> sea_level;
    bool is_inverted = false;
};

/// The user's own coasts.
struct Land {
    /// 1 on land, of which there is some, and 0 on water.
    RunImage mask;
    /// In gray8 or gray16.
    std::optional<Image> heights;
    /// What kind of picture it is, and what was taken for water.
    std::string description;
};

/// Tells a mask from a heightmap, and land from water. Throws InputError, also if there is no land.
Land read_land(const Path& path, const LandOptions& options, Storage& storage, Diagnostics& diagnostics);

/// `image` is gray8 or gray16.
inline int level_at(const Image& image, int x, int y) {
    const std::uint8_t* pixel = image.pixel(x, y);
    return image.shape().format == PixelFormat::gray8 ? pixel[0] : pixel[0] * 256 + pixel[1];
}

}  // namespace mapbake::generator
