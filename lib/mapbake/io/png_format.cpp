#include "mapbake/io/png_format.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "mapbake/io/deflate.hpp"

namespace mapbake::png {
namespace {

int paeth_predictor(int left, int above, int corner) {
    const int to_left = std::abs(above - corner);
    const int to_above = std::abs(left - corner);
    const int to_corner = std::abs(left + above - 2 * corner);
    if (to_left <= to_above && to_left <= to_corner) return left;
    return to_above <= to_corner ? above : corner;
}

/// Undoes a filter that predicts from the left, the pixel above, and the corner between them. Maps are mostly flat, so
/// stretches of zeros are common: `skip_flat` may finish one at a stroke, and says whether it did.
template <int PixelBytes, class Predict, class SkipFlat>
void unfilter(std::span<std::uint8_t> bytes, const std::uint8_t* above, Predict predict, SkipFlat skip_flat) {
    constexpr std::size_t stretch = std::size_t{8} * PixelBytes;
    constexpr std::array<std::uint8_t, stretch> zeros{};
    std::uint8_t* row = bytes.data();
    const std::size_t size = bytes.size();
    for (std::size_t i = 0; i < PixelBytes; ++i) row[i] = static_cast<std::uint8_t>(row[i] + predict(0, above[i], 0));
    for (std::size_t start = PixelBytes; start < size; start += stretch) {
        const std::size_t end = std::min(start + stretch, size);
        const bool is_zero = end - start == stretch && std::memcmp(row + start, zeros.data(), stretch) == 0;
        if (is_zero && skip_flat(row + start, above + start)) continue;
        for (std::size_t i = start; i < end; ++i) {
            row[i] = static_cast<std::uint8_t>(row[i] + predict(row[i - PixelBytes], above[i], above[i - PixelBytes]));
        }
    }
}

template <int PixelBytes>
void unfilter_from_left(Filter filter, std::span<std::uint8_t> row, const std::uint8_t* above) {
    constexpr std::size_t stretch = std::size_t{8} * PixelBytes;
    const auto repeat_left = [](std::uint8_t* at, const std::uint8_t* /*up*/) {
        std::array<std::uint8_t, PixelBytes> left{};
        std::memcpy(left.data(), at - PixelBytes, PixelBytes);
        for (std::size_t i = 0; i < stretch; i += PixelBytes) std::memcpy(at + i, left.data(), PixelBytes);
        return true;
    };
    // Where the left equals the corner, Paeth predicts the pixel above, and so on along the stretch.
    const auto copy_above = [](std::uint8_t* at, const std::uint8_t* up) {
        if (std::memcmp(at - PixelBytes, up - PixelBytes, PixelBytes) != 0) return false;
        std::memcpy(at, up, stretch);
        return true;
    };
    const auto copy_flat_above = [&](std::uint8_t* at, const std::uint8_t* up) {
        return std::memcmp(up, up - PixelBytes, stretch) == 0 && copy_above(at, up);
    };
    const auto from_left = [](int left, int /*above*/, int /*corner*/) { return left; };
    const auto from_mean = [](int left, int up, int /*corner*/) { return (left + up) / 2; };
    const auto from_nearest = [](int left, int up, int corner) { return paeth_predictor(left, up, corner); };
    if (filter == Filter::sub) unfilter<PixelBytes>(row, above, from_left, repeat_left);
    if (filter == Filter::average) unfilter<PixelBytes>(row, above, from_mean, copy_flat_above);
    if (filter == Filter::paeth) unfilter<PixelBytes>(row, above, from_nearest, copy_above);
}

}  // namespace

Bytes open_chunk(std::string_view type) {
    Bytes chunk(png::chunk_head_bytes);
    std::copy_n(type.begin(), 4, chunk.begin() + 4);
    return chunk;
}

void close_chunk(Bytes& chunk) {
    std::ranges::copy(png::u32_bytes(static_cast<std::uint32_t>(chunk.size() - png::chunk_head_bytes)), chunk.begin());
    append(chunk, png::u32_bytes(crc32_of(std::span(chunk).subspan(4))));
}

Bytes make_chunk(std::string_view type, std::span<const std::uint8_t> data) {
    Bytes chunk = open_chunk(type);
    std::ranges::copy(data, std::back_inserter(chunk));
    close_chunk(chunk);
    return chunk;
}

void unfilter_row(Filter filter, std::span<std::uint8_t> row, const std::uint8_t* above, int pixel_bytes) {
    constexpr std::array from_left{unfilter_from_left<1>, unfilter_from_left<2>, unfilter_from_left<3>,
                                   unfilter_from_left<4>};
    if (filter == Filter::up) {
        std::transform(row.begin(), row.end(), above, row.begin(),
                       [](std::uint8_t a, std::uint8_t b) { return static_cast<std::uint8_t>(a + b); });
    } else if (filter != Filter::none) {
        from_left.at(pixel_bytes - 1)(filter, row, above);
    }
}

}  // namespace mapbake::png
