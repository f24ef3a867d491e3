#pragma once

#include <span>

#include "mapbake/core/path.hpp"
#include "mapbake/storage/output_file.hpp"

namespace mapbake {

/// A PNG in rgba8 that `write_png` wrote, and where in an animation it goes.
struct AnimationFrame {
    Path file;
    int left = 0;
    int top = 0;
    double seconds = 0.1;
};

/// Joins the frames into an animated PNG that loops, without decoding them. The first must cover the whole. Each is
/// laid over those before it or, if it `replaces`, takes the place of its rectangle. Throws InputError for a damaged
/// frame.
void write_apng(OutputFile& file, std::span<const AnimationFrame> frames, bool replaces);

}  // namespace mapbake
