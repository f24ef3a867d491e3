#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

/// What the PNG reader and writer share.
namespace mapbake::png {

constexpr std::array<std::uint8_t, 8> signature{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};

/// A private chunk that holds a number of rows. It promises that each IDAT but the last holds one band of that many
/// rows, and can be decoded without the others. Its name tells editors to drop it when they change the pixels.
constexpr std::string_view band_chunk = "mbND";

/// A chunk is its length, its type, its data, and a CRC of the type and data.
constexpr std::size_t chunk_head_bytes = 8;
constexpr std::size_t chunk_overhead_bytes = 12;
constexpr std::array<std::uint8_t, 2> zlib_header{0x78, 0x01};

enum class Filter : std::uint8_t { none, sub, up, average, paeth };

constexpr std::uint32_t read_u32(const std::uint8_t* bytes) {
    return std::uint32_t{bytes[0]} << 24U | std::uint32_t{bytes[1]} << 16U | std::uint32_t{bytes[2]} << 8U | bytes[3];
}

constexpr std::array<std::uint8_t, 4> u32_bytes(std::uint32_t value) {
    return {static_cast<std::uint8_t>(value >> 24U), static_cast<std::uint8_t>(value >> 16U),
            static_cast<std::uint8_t>(value >> 8U), static_cast<std::uint8_t>(value)};
}

using Bytes = std::vector<std::uint8_t>;

inline void append(Bytes& bytes, std::span<const std::uint8_t> more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
}

/// A chunk's head, to which its data is appended before it is closed.
Bytes open_chunk(std::string_view type);
void close_chunk(Bytes& chunk);
Bytes make_chunk(std::string_view type, std::span<const std::uint8_t> data);

/// Undoes `filter` in place. `above` is the finished row before this one, or zeros.
void unfilter_row(Filter filter, std::span<std::uint8_t> row, const std::uint8_t* above, int pixel_bytes);

}  // namespace mapbake::png
