#include "mapbake/io/png_bands.hpp"

#include <algorithm>
#include <cstring>

namespace mapbake {
namespace {

/// Rows are compressed in pieces of about this size, which stay in a core's cache.
constexpr std::size_t piece_bytes = std::size_t{288} << 10U;
constexpr std::size_t tiny_image_bytes = std::size_t{32} << 10U;

}  // namespace

BandEncoder::BandEncoder(ImageShape shape, Compression compression, bool is_one_of_many)
    : pixel_bytes_(shape.pixel_bytes()),
      // Setting ISA-L up costs more than it saves on a tiny picture, and its files are larger.
      compression_(shape.row_bytes() * shape.height <= tiny_image_bytes ? Compression::small : compression),
      is_small_(shape.row_bytes() * shape.height <= 2 * piece_bytes),
      is_one_of_many_(is_one_of_many),
      above_(shape.row_bytes()),
      piece_((above_.size() + 1) * std::min(rows_in(piece_bytes, above_.size() + 1), shape.height)) {}

void BandEncoder::begin(bool is_first_band) {
    band_ = {png::open_chunk("IDAT"), {}};
    if (is_first_band) png::append(band_.chunk, png::zlib_header);
    filter_ = png::Filter::up;
}

void BandEncoder::add(const Rows& rows) {
    for (int i = 0; i < rows.count; ++i) {
        add_row(rows.row(i), i > 0 ? rows.row(i - 1) : above_.data());
        if (filled_ == piece_.size()) flush();
    }
    std::memcpy(above_.data(), rows.row(rows.count - 1), above_.size());
}

EncodedBand BandEncoder::end() {
    if (filled_ > 0) flush();
    png::close_chunk(band_.chunk);
    return std::move(band_);
}

void BandEncoder::add_row(const std::uint8_t* row, const std::uint8_t* above) {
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

void BandEncoder::flush() {
    std::span<const std::uint8_t> piece(piece_.data(), std::exchange(filled_, 0));
    const std::size_t start = band_.chunk.size();
    deflate_piece(piece, pixel_bytes_, compression_, band_.chunk);
    const std::size_t size = band_.chunk.size() - start;
    if (is_first_piece() && is_worth_a_trial(piece.size() / size)) {
        png::Bytes trial;
        deflate_piece(unfiltered(piece), pixel_bytes_, compression_, trial);
        if (trial.size() < size) {
            filter_ = png::Filter::none;
            piece = plain_;
            band_.chunk.resize(start);
            png::append(band_.chunk, trial);
        }
    }
    band_.checksum.add(piece);
}

/// Plain rows can win where the row above is within deflate's reach and colours recur; smooth greys rarely gain.
bool BandEncoder::is_worth_a_trial(std::size_t ratio) const {
    if (compression_ == Compression::small) return true;
    if (is_small_) return !is_one_of_many_;
    return ratio < (pixel_bytes_ >= 3 && above_.size() < 32768 ? 40 : 3);
}

const png::Bytes& BandEncoder::unfiltered(std::span<const std::uint8_t> first_piece) {
    const std::size_t pitch = above_.size() + 1;
    plain_.assign(first_piece.begin(), first_piece.end());
    for (std::size_t at = pitch; at < plain_.size(); at += pitch) {
        plain_[at] = static_cast<std::uint8_t>(png::Filter::none);
        png::unfilter_row(png::Filter::up, {&plain_[at + 1], pitch - 1}, &plain_[at + 1 - pitch], pixel_bytes_);
    }
    return plain_;
}

}  // namespace mapbake
