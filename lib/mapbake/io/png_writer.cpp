#include "mapbake/io/png_writer.hpp"

#include <lodepng.h>

#include "mapbake/io/png_chain.hpp"
#include "mapbake/storage/output_set.hpp"

namespace mapbake {
namespace {

png::Bytes notes_chunk(const ImageNotes& notes) {
    const std::string text = encode_notes(notes);
    return png::make_chunk("tEXt", png::Bytes(text.begin(), text.end()));
}

}  // namespace

ByteSink sink_of(OutputFile& file) {
    return [&file](std::span<const std::uint8_t> bytes) { file.write(bytes); };
}

png::Bytes png_head(ImageShape shape) {
    constexpr std::array<std::uint8_t, 4> color_types{LCT_GREY, LCT_GREY, LCT_RGB, LCT_RGBA};
    const std::uint8_t depth = shape.format == PixelFormat::gray16 ? 16 : 8;
    png::Bytes header;
    png::append(header, png::u32_bytes(shape.width));
    png::append(header, png::u32_bytes(shape.height));
    png::append(header, std::array<std::uint8_t, 5>{depth, color_types.at(shape.pixel_bytes() - 1)});
    png::Bytes head(png::signature.begin(), png::signature.end());
    png::append(head, png::make_chunk("IHDR", header));
    return head;
}

PngStream::PngStream(ByteSink sink, ImageShape shape, int band_rows, const ImageNotes& notes) : sink_(std::move(sink)) {
    sink_(png_head(shape));
    if (!notes.empty()) sink_(notes_chunk(notes));
    if (band_rows < shape.height) sink_(png::make_chunk(png::band_chunk, png::u32_bytes(band_rows)));
}

void PngStream::add(const EncodedBand& band) {
    sink_(band.chunk);
    checksum_.add(band.checksum);
}

void PngStream::finish() {
    png::Bytes ending(last_deflate_block.begin(), last_deflate_block.end());
    png::append(ending, png::u32_bytes(checksum_.value));
    sink_(png::make_chunk("IDAT", ending));
    sink_(png::make_chunk("IEND", {}));
}

void encode_png(const ByteSink& sink, const Picture& picture, const PngOptions& options) {
    PngChain chain;
    chain.add(sink, picture, options);
    chain.write();
}

void write_png(OutputFile& file, const Picture& picture, const PngOptions& options) {
    encode_png(sink_of(file), picture, options);
}

void write_png(const Path& path, const Picture& picture, const PngOptions& options) {
    write_file(path, [&](OutputFile& file) { write_png(file, picture, options); });
}

bool copy_png(OutputFile& file, const InputFile& source, const ImageNotes& notes) {
    png::Bytes bytes(png_head({}).size());
    source.read(0, bytes);
    if (!std::equal(png::signature.begin(), png::signature.end(), bytes.begin())) return false;
    file.write(bytes);
    file.write(notes_chunk(notes));
    for (std::uint64_t at = bytes.size(); at < source.size(); at += bytes.size()) {
        bytes.resize(std::min<std::uint64_t>(source.size() - at, 1U << 20U));
        source.read(at, bytes);
        file.write(bytes);
    }
    return true;
}

}  // namespace mapbake
