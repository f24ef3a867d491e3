#pragma once

#include "mapbake/core/picture.hpp"
#include "mapbake/io/image_notes.hpp"
#include "mapbake/io/png_bands.hpp"
#include "mapbake/storage/output_file.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

struct PngOptions {
    Compression compression = Compression::fast;
    ImageNotes notes;
};

/// Paints and compresses the bands of `picture` in parallel, into a standard PNG with no colour management.
void write_png(OutputFile& file, const Picture& picture, const PngOptions& options = {});

/// The file appears whole, or not at all.
void write_png(const Path& path, const Picture& picture, const PngOptions& options = {});

using ByteSink = std::function<void(std::span<const std::uint8_t>)>;

ByteSink sink_of(OutputFile& file);

void encode_png(const ByteSink& sink, const Picture& picture, const PngOptions& options = {});

/// Writes `source` as it is, but for added notes. False, with nothing written, if it is no PNG.
bool copy_png(OutputFile& file, const InputFile& source, const ImageNotes& notes);

/// A file's signature and IHDR chunk.
png::Bytes png_head(ImageShape shape);

/// A PNG from bands that are encoded already.
class PngStream {
public:
    PngStream(ByteSink sink, ImageShape shape, int band_rows, const ImageNotes& notes);

    void add(const EncodedBand& band);
    void finish();

private:
    ByteSink sink_;
    Adler32 checksum_;
};

}  // namespace mapbake
