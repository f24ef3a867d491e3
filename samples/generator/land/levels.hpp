#pragma once

#include <optional>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/runs.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake::generator {

/// A picture as one number for each pixel.
struct Levels {
    enum class Meaning {
        /// Its greys, or how light its colours are.
        lightness,
        /// How far each colour is from blue.
        lack_of_blue,
        /// How far each colour is from the commonest one on the picture's edge.
        lack_of_backdrop,
    };

    /// In gray8 or gray16.
    Image image;
    Meaning meaning = Meaning::lightness;
    /// Unless that is lightness: the highest level that can pass for that colour.
    int tolerance = 0;
    /// 1 where the picture is opaque, if it is not everywhere.
    std::optional<RunImage> opaque;
    /// Whether all that is opaque is blue.
    bool is_blue = false;
    bool is_lossy = false;
};

/// With `wants_lightness`, colours count only by that. Throws InputError.
Levels read_levels(const Path& path, bool wants_lightness, Storage& storage, Diagnostics& diagnostics);

/// 1 where `image`, in gray8 or gray16, is above `level`.
RunImage mask_above(const Image& image, int level);

}  // namespace mapbake::generator
