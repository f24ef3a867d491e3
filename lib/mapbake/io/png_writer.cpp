#include "mapbake/io/png_writer.hpp"

#include <lodepng.h>

#include <algorithm>
#include <cstring>

#include "mapbake/core/parallel.hpp"
#include "mapbake/io/png_format.hpp"

namespace mapbake {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// Rows are compressed in pieces of about this size, which stay in a core's cache.
constexpr std::size_t piece_bytes = std::size_t{288} << 10U;
constexpr std::size_t tiny_image_bytes = std::size_t{32} << 10U;

void append(Bytes& bytes, std::span<const std::uint8_t> more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
}

Bytes open_chunk(std::string_view type) {
    Bytes chunk(png::chunk_head_bytes);
    std::ranges::copy(type, chunk.begin() + 4);
    return chunk;
}

void close_chunk(Bytes& chunk) {
    std::ranges::copy(png::u32_bytes(static_cast<std::uint32_t>(chunk.size() - png::chunk_head_bytes)), chunk.begin());
    append(chunk, png::u32_bytes(crc32_of(std::span(chunk).subspan(4))));
}

void write_chunk(OutputFile& file, std::string_view type, std::span<const std::uint8_t> data) {
    Bytes chunk = open_chunk(type);
    append(chunk, data);
    close_chunk(chunk);
    file.write(chunk);
}

void write_head(OutputFile& file, const Picture& picture, const ImageNotes& notes) {
    constexpr std::array<std::uint8_t, 4> color_types{LCT_GREY, LCT_GREY, LCT_RGB, LCT_RGBA};
    const std::uint8_t depth = picture.shape.format == PixelFormat::gray16 ? 16 : 8;
    Bytes header;
    append(header, png::u32_bytes(picture.shape.width));
    append(header, png::u32_bytes(picture.shape.height));
    append(header, std::array<std::uint8_t, 5>{depth, color_types.at(picture.shape.pixel_bytes() - 1)});
    file.write(png::signature);
    write_chunk(file, "IHDR", header);
    if (!notes.empty()) {
        const std::string text = encode_notes(notes);
        write_chunk(file, "tEXt", Bytes(text.begin(), text.end()));
    }
    if (picture.band_count() > 1) write_chunk(file, png::band_chunk, png::u32_bytes(picture.band_rows));
}

struct EncodedBand {
    Bytes chunk;
    Adler32 checksum;
};

/// Turns the rows of one band after another into IDAT chunks. Each row is stored as its difference from the one above,
/// unless the start of the band shows that plain rows do better, as they do for tables and for noise.
class BandEncoder {
public:
    BandEncoder(ImageShape shape, Compression compression)
        : pixel_bytes_(shape.pixel_bytes()),
          // Setting ISA-L up costs more than it saves on a tiny picture, and its files are larger.
          compression_(shape.row_bytes() * shape.height <= tiny_image_bytes ? Compression::small : compression),
          is_small_(shape.row_bytes() * shape.height <= 2 * piece_bytes),
          above_(shape.row_bytes()),
          piece_((above_.size() + 1) * std::min(rows_in(piece_bytes, above_.size() + 1), shape.height)) {}

    void begin(bool is_first_band) {
        band_ = {open_chunk("IDAT"), {}};
        if (is_first_band) append(band_.chunk, png::zlib_header);
        filter_ = png::Filter::up;
    }

    void add(const Rows& rows) {
        for (int i = 0; i < rows.count; ++i) {
            add_row(rows.row(i), i > 0 ? rows.row(i - 1) : above_.data());
            if (filled_ == piece_.size()) flush();
        }
        std::memcpy(above_.data(), rows.row(rows.count - 1), above_.size());
    }

    EncodedBand end() {
        if (filled_ > 0) flush();
        close_chunk(band_.chunk);
        return std::move(band_);
    }

private:
    [[nodiscard]] bool is_first_piece() const { return band_.checksum.length == 0; }

    void add_row(const std::uint8_t* row, const std::uint8_t* above) {
        const std::size_t size = above_.size();
        const png::Filter filter = is_first_piece() && filled_ == 0 ? png::Filter::none : filter_;
        std::uint8_t* out = piece_.data() + filled_;
        *out++ = static_cast<std::uint8_t>(filter);
        if (filter == png::Filter::up) {
            for (std::size_t i = 0; i < size; ++i) out[i] = static_cast<std::uint8_t>(row[i] - above[i]);
        } else {
            std::memcpy(out, row, size);
        }
        filled_ += size + 1;
    }

    void flush() {
        std::span<const std::uint8_t> piece(piece_.data(), std::exchange(filled_, 0));
        const std::size_t start = band_.chunk.size();
        deflate_piece(piece, pixel_bytes_, compression_, band_.chunk);
        const std::size_t size = band_.chunk.size() - start;
        if (is_first_piece() && is_worth_a_trial(piece.size() / size)) {
            Bytes trial;
            deflate_piece(unfiltered(piece), pixel_bytes_, compression_, trial);
            if (trial.size() < size) {
                filter_ = png::Filter::none;
                piece = plain_;
                band_.chunk.resize(start);
                append(band_.chunk, trial);
            }
        }
        band_.checksum.add(piece);
    }

    /// Plain rows can win where the row above is within deflate's reach and colours recur; smooth greys rarely gain.
    [[nodiscard]] bool is_worth_a_trial(std::size_t ratio) const {
        if (is_small_ || compression_ == Compression::small) return true;
        return ratio < (pixel_bytes_ >= 3 && above_.size() < 32768 ? 40 : 3);
    }

    const Bytes& unfiltered(std::span<const std::uint8_t> first_piece) {
        const std::size_t pitch = above_.size() + 1;
        plain_.assign(first_piece.begin(), first_piece.end());
        for (std::size_t at = pitch; at < plain_.size(); at += pitch) {
            plain_[at] = static_cast<std::uint8_t>(png::Filter::none);
            png::unfilter_row(png::Filter::up, {&plain_[at + 1], pitch - 1}, &plain_[at + 1 - pitch], pixel_bytes_);
        }
        return plain_;
    }

    int pixel_bytes_;
    Compression compression_;
    bool is_small_;
    png::Filter filter_ = png::Filter::up;
    Bytes above_;
    Bytes piece_;
    Bytes plain_;
    std::size_t filled_ = 0;
    EncodedBand band_;
};

}  // namespace

void write_png(OutputFile& file, const Picture& picture, const PngOptions& options) {
    write_head(file, picture, options.notes);
    std::vector<std::unique_ptr<BandEncoder>> encoders(thread_count());
    std::vector<EncodedBand> bands(picture.band_count());
    Adler32 checksum;
    paint_bands(
        picture,
        [&](int band, int worker, const auto& paint) {
            auto& encoder = encoders[worker];
            if (!encoder) encoder = std::make_unique<BandEncoder>(picture.shape, options.compression);
            encoder->begin(band == 0);
            paint([&](const Rows& rows) { encoder->add(rows); });
            bands[band] = encoder->end();
        },
        [&](int band) {
            const EncodedBand encoded = std::move(bands[band]);
            file.write(encoded.chunk);
            checksum.add(encoded.checksum);
        });
    Bytes ending{0x03, 0x00};  // an empty deflate block that is marked as the last
    append(ending, png::u32_bytes(checksum.value));
    write_chunk(file, "IDAT", ending);
    write_chunk(file, "IEND", {});
}

void write_png(const Path& path, const Picture& picture, const PngOptions& options) {
    OutputFile file(path);
    write_png(file, picture, options);
    file.commit();
}

}  // namespace mapbake
