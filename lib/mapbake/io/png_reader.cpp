#include <fmt/core.h>
#include <lodepng.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <optional>

#include "mapbake/core/error.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/core/picture.hpp"
#include "mapbake/io/deep_colors.hpp"
#include "mapbake/io/deflate.hpp"
#include "mapbake/io/image_decoder.hpp"
#include "mapbake/io/png_format.hpp"

namespace mapbake {
namespace {

using Bytes = std::vector<std::uint8_t>;

struct Chunk {
    std::uint64_t offset = 0;
    std::uint32_t length = 0;
};

/// Everything in a PNG file but its pixels. lodepng interprets the chunks that describe them.
class PngContainer {
public:
    PngContainer(const InputFile& file, Channels channels) : file_(file) {
        state_.decoder.read_text_chunks = 0;
        std::array<std::uint8_t, 33> head{};
        file.read(0, head);
        check(lodepng_inspect(&width_, &height_, &state_, head.data(), head.size()));
        check_image_size(file, width_, height_, channels);
        read_chunks(head.size());
        // Deflate cannot shrink anything by more than 1032 to 1, so a tiny file with a huge size is refused here.
        if (lodepng_get_raw_size(width_, height_, &color()) / 1032 > file.size()) {
            fail(fmt::format("it is too short to hold {}x{} pixels", width_, height_));
        }
        if (color().colortype == LCT_PALETTE && color().palettesize == 0) fail("it has no palette");
    }

    [[nodiscard]] const InputFile& file() const { return file_; }
    [[nodiscard]] const LodePNGColorMode& color() const { return state_.info_png.color; }
    [[nodiscard]] bool is_interlaced() const { return state_.info_png.interlace_method != 0; }
    [[nodiscard]] const std::vector<Chunk>& pixel_chunks() const { return pixel_chunks_; }
    [[nodiscard]] const ImageNotes& notes() const { return notes_; }

    [[nodiscard]] ImageShape shape(Channels channels) const {
        PixelFormat format = lodepng_can_have_alpha(&color()) != 0 ? PixelFormat::rgba8 : PixelFormat::rgb8;
        const bool has_one_channel = color().colortype == LCT_PALETTE || lodepng_is_greyscale_type(&color()) != 0;
        if (channels == Channels::gray || (channels == Channels::stored && has_one_channel))
            format = color().bitdepth == 16 ? PixelFormat::gray16 : PixelFormat::gray8;
        return {static_cast<int>(width_), static_cast<int>(height_), format};
    }

    /// The rows in each band, if the file was written in bands that stand alone.
    [[nodiscard]] std::optional<int> band_rows() const {
        if (band_rows_ == 0 || band_rows_ > height_) return std::nullopt;
        if (pixel_chunks_.size() != ceil_div(height_, band_rows_) + 1) return std::nullopt;
        return static_cast<int>(band_rows_);
    }

    /// Reads `chunk` whole into `bytes`, checks it, and returns its data.
    std::span<const std::uint8_t> read(Chunk chunk, Bytes& bytes) const {
        bytes.resize(chunk.length + png::chunk_overhead_bytes);
        file_.read(chunk.offset, bytes);
        if (crc32_of(std::span(bytes).subspan(4, chunk.length + 4)) != png::read_u32(&bytes[bytes.size() - 4])) {
            fail(fmt::format("the chunk at byte {} fails its checksum", chunk.offset));
        }
        return std::span(bytes).subspan(png::chunk_head_bytes, chunk.length);
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw InputError({file_.name()}, fmt::format("the PNG file is damaged: {}", cause));
    }

    void check(unsigned lodepng_status) const {
        if (lodepng_status != 0) fail(lodepng_error_text(lodepng_status));
    }

private:
    void read_chunks(std::uint64_t offset) {
        Bytes bytes;
        for (std::string type; type != "IEND";) {
            std::array<std::uint8_t, png::chunk_head_bytes> head{};
            file_.read(offset, head);
            const Chunk chunk{offset, png::read_u32(head.data())};
            type.assign(head.begin() + 4, head.end());
            offset += chunk.length + png::chunk_overhead_bytes;
            if (offset > file_.size()) file_.read(file_.size(), head);  // reports the truncation
            if (type == "IDAT") {
                pixel_chunks_.push_back(chunk);
            } else if (type == "PLTE" || type == "tRNS") {
                read(chunk, bytes);
                check(lodepng_inspect_chunk(&state_, 0, bytes.data(), bytes.size()));
            } else if (type == "tEXt") {
                const auto text = read(chunk, bytes);
                notes_.merge(decode_notes(std::string(text.begin(), text.end())));
            } else if (type == png::band_chunk && chunk.length == 4) {
                band_rows_ = png::read_u32(read(chunk, bytes).data());
            }
        }
    }

    const InputFile& file_;
    lodepng::State state_;
    unsigned width_ = 0;
    unsigned height_ = 0;
    unsigned band_rows_ = 0;
    std::vector<Chunk> pixel_chunks_;
    ImageNotes notes_;
};

LodePNGColorMode color_mode_of(PixelFormat format) {
    constexpr std::array types{LCT_GREY, LCT_GREY, LCT_RGB, LCT_RGBA};
    return lodepng_color_mode_make(types.at(static_cast<std::size_t>(format) - 1),
                                   format == PixelFormat::gray16 ? 16 : 8);
}

/// In `bytes`, each row follows its filter byte. `above` is the row before the first, and becomes the last.
void unfilter_rows(const PngContainer& png, Bytes& bytes, Bytes& above) {
    const int pixel_bytes = static_cast<int>(ceil_div(lodepng_get_bpp(&png.color()), 8U));
    const std::uint8_t* previous = above.data();
    for (std::size_t at = 0; at < bytes.size(); at += above.size() + 1) {
        const auto filter = static_cast<png::Filter>(bytes[at]);
        if (filter > png::Filter::paeth) png.fail("a row has an unknown filter");
        png::unfilter_row(filter, {&bytes[at + 1], above.size()}, previous, pixel_bytes);
        previous = &bytes[at + 1];
    }
    std::memcpy(above.data(), previous, above.size());
}

/// Inflates a file's pixels from the top.
class PixelStream {
public:
    explicit PixelStream(const PngContainer& png) : png_(png), chunks_(png.pixel_chunks()) {}

    void read(std::span<std::uint8_t> bytes) {
        while (!bytes.empty()) {
            bytes = bytes.subspan(inflater_.inflate(bytes));
            if (!bytes.empty()) feed();
        }
    }

    /// Reads on to the stream's checksum.
    void finish() {
        std::array<std::uint8_t, 4096> surplus{};
        while (!inflater_.has_ended()) {
            if (inflater_.inflate(surplus) == 0 && !inflater_.has_ended()) feed();
        }
        if (inflater_.is_damaged()) png_.fail("its pixels fail their checksum");
    }

private:
    void feed() {
        if (inflater_.is_damaged() || inflater_.has_ended() || !inflater_.needs_input() || chunks_.empty()) {
            png_.fail("its pixels cannot be decompressed");
        }
        inflater_.feed(png_.read(chunks_.front(), input_));
        chunks_ = chunks_.subspan(1);
    }

    const PngContainer& png_;
    std::span<const Chunk> chunks_;
    Inflater inflater_;
    Bytes input_;
};

class PngDecoder final : public ImageDecoder {
public:
    PngDecoder(const InputFile& file, Channels channels) : png_(file, channels) {
        layout_.is_deep = png_.color().bitdepth == 16;
        keeps_colors_apart_ = layout_.is_deep && channels == Channels::provinces;
        layout_.shape = png_.shape(channels);
        layout_.notes = png_.notes();
        const LodePNGColorMode& stored = png_.color();
        if (channels == Channels::stored && stored.colortype == LCT_PALETTE) {
            for (const std::uint8_t* entry = stored.palette; entry < stored.palette + 4 * stored.palettesize;
                 entry += 4)
                layout_.palette.push_back({entry[0], entry[1], entry[2]});
        }
        stored_row_bytes_ = lodepng_get_raw_size(layout_.shape.width, 1, &png_.color());
        if (is_unusual()) {
            layout_.band_rows = layout_.shape.height;
        } else if (const auto band_rows = png_.band_rows()) {
            layout_.band_rows = *band_rows;
        } else {
            layout_.band_rows = rows_in(decoded_band_bytes, layout_.shape.row_bytes());
            layout_.is_sequential = true;
            stream_.emplace(png_);
            above_.resize(stored_row_bytes_);
        }
    }

    [[nodiscard]] const ImageLayout& layout() const override { return layout_; }

    void decode(RowRange rows, DecodedBand& band) override {
        band.first = 0;
        band.pitch = static_cast<std::ptrdiff_t>(layout_.shape.row_bytes());
        LodePNGColorMode wanted = color_mode_of(layout_.shape.format);
        // With no palette of its own, this takes the file's, and so gives its indices.
        if (!layout_.palette.empty()) wanted.colortype = LCT_PALETTE;
        if (keeps_colors_apart_) {
            Bytes deep;
            decode_whole(lodepng_color_mode_make(png_.color().colortype, 16), deep);
            band.bytes.resize(layout_.shape.row_bytes() * rows.count());
            png_.check(lodepng_convert(band.bytes.data(), deep.data(), &wanted, &png_.color(), layout_.shape.width,
                                       rows.count()));
            keep_colors_apart(deep, band.bytes, layout_.shape, png_.file());
        } else if (is_unusual()) {
            decode_whole(wanted, band.bytes);
        } else if (wanted.colortype == png_.color().colortype && wanted.bitdepth == png_.color().bitdepth) {
            read_stored(rows, band.bytes);
            band.first = 1;
            band.pitch += 1;
        } else {
            Bytes stored;
            read_stored(rows, stored);
            band.bytes.resize(layout_.shape.row_bytes() * rows.count());
            for (int i = 0; i < rows.count(); ++i) {
                png_.check(lodepng_convert(&band.bytes[layout_.shape.row_bytes() * i],
                                           &stored[(stored_row_bytes_ + 1) * i + 1], &wanted, &png_.color(),
                                           layout_.shape.width, 1));
            }
        }
    }

private:
    /// Interlaced files and 16-bit colour are rare enough to leave to lodepng, whole.
    [[nodiscard]] bool is_unusual() const {
        return keeps_colors_apart_ || png_.is_interlaced() || lodepng_get_bpp(&png_.color()) > 32;
    }

    void read_stored(RowRange rows, Bytes& bytes) {
        bytes.resize((stored_row_bytes_ + 1) * rows.count());
        if (stream_) {
            stream_->read(bytes);
            unfilter_rows(png_, bytes, above_);
            if (rows.end == layout_.shape.height) stream_->finish();
            return;
        }
        Bytes chunk;
        auto pieces = png_.read(png_.pixel_chunks()[rows.first / layout_.band_rows], chunk);
        if (rows.first == 0) pieces = pieces.subspan(std::min(png::zlib_header.size(), pieces.size()));
        if (!inflate_pieces(pieces, bytes)) png_.fail("its pixels cannot be decompressed");
        Bytes blank(stored_row_bytes_);
        unfilter_rows(png_, bytes, blank);
    }

    void decode_whole(const LodePNGColorMode& wanted, Bytes& pixels) const {
        // Only the chunks that hold pixels are passed on, so that a broken colour profile cannot stop the decoding.
        Bytes whole(png_.file().size());
        png_.file().read(0, whole);
        Bytes essential(png::signature.begin(), png::signature.end());
        for (const std::uint8_t* chunk = &whole[essential.size()];;
             chunk += lodepng_chunk_length(chunk) + png::chunk_overhead_bytes) {
            if (lodepng_chunk_ancillary(chunk) == 0 || lodepng_chunk_type_equals(chunk, "tRNS") != 0) {
                essential.insert(essential.end(), chunk,
                                 chunk + lodepng_chunk_length(chunk) + png::chunk_overhead_bytes);
            }
            if (lodepng_chunk_type_equals(chunk, "IEND") != 0) break;
        }
        lodepng::State state;
        state.info_raw = wanted;
        unsigned width = 0;
        unsigned height = 0;
        pixels.clear();
        png_.check(lodepng::decode(pixels, width, height, state, essential));
    }

    PngContainer png_;
    ImageLayout layout_;
    bool keeps_colors_apart_ = false;
    std::size_t stored_row_bytes_ = 0;
    /// For a file that is not in bands.
    std::optional<PixelStream> stream_;
    Bytes above_;
};

}  // namespace

std::unique_ptr<ImageDecoder> open_png(const InputFile& file, Channels channels) {
    return std::make_unique<PngDecoder>(file, channels);
}

}  // namespace mapbake
