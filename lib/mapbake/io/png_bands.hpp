#pragma once

#include <vector>

#include "mapbake/core/picture.hpp"
#include "mapbake/io/deflate.hpp"
#include "mapbake/io/png_format.hpp"

namespace mapbake {

/// Some rows as an IDAT chunk that refers to no other.
struct EncodedBand {
    png::Bytes chunk;
    Adler32 checksum;
};

/// Turns the rows of one band after another into IDAT chunks. Each row is stored as its difference from the one above,
/// unless the start of the band shows that plain rows do better, as they do for tables and for noise.
class BandEncoder {
public:
    /// A small picture is always tried both ways, unless it `is_one_of_many`.
    BandEncoder(ImageShape shape, Compression compression, bool is_one_of_many = false);

    void begin(bool is_first_band);
    void add(const Rows& rows);
    EncodedBand end();

private:
    [[nodiscard]] bool is_first_piece() const { return band_.checksum.length == 0; }
    void add_row(const std::uint8_t* row, const std::uint8_t* above);
    void flush();
    [[nodiscard]] bool is_worth_a_trial(std::size_t ratio) const;
    const png::Bytes& unfiltered(std::span<const std::uint8_t> first_piece);

    int pixel_bytes_;
    Compression compression_;
    bool is_small_;
    bool is_one_of_many_;
    png::Filter filter_ = png::Filter::up;
    png::Bytes above_;
    png::Bytes piece_;
    png::Bytes plain_;
    std::size_t filled_ = 0;
    EncodedBand band_;
};

}  // namespace mapbake
