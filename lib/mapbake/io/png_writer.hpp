#pragma once

#include "mapbake/core/picture.hpp"
#include "mapbake/io/deflate.hpp"
#include "mapbake/io/file.hpp"
#include "mapbake/io/image_notes.hpp"

namespace mapbake {

struct PngOptions {
    Compression compression = Compression::fast;
    ImageNotes notes;
};

/// Paints and compresses the bands of `picture` side by side, into a standard PNG with no colour management.
/// The caller commits the file.
void write_png(OutputFile& file, const Picture& picture, const PngOptions& options = {});

void write_png(const Path& path, const Picture& picture, const PngOptions& options = {});

}  // namespace mapbake
