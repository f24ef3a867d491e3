#pragma once

#include <cstddef>
#include <cstdint>

/// Input past one of these is refused before any work is done. docs/limits.md lists them for users.
namespace mapbake::limits {

/// Keeps a coordinate in 15 bits and a squared distance in 31.
constexpr int image_side = 32767;
constexpr int output_side = 8 * image_side;
constexpr std::int64_t output_pixels = std::int64_t{1} << 34;
/// A timelapse keeps its frame in memory, and numbers its files with five digits.
constexpr std::int64_t frame_pixels = std::int64_t{1} << 29;
constexpr std::size_t frames = 99'999;
/// A drawing is imported whole, in memory.
constexpr std::int64_t drawing_pixels = 500'000'000;
/// The lookup texture has 24 bits for an id, and the region map 16 for a region.
constexpr std::uint32_t province_id = (1U << 24U) - 1;
constexpr std::uint32_t regions = 65535;
constexpr std::size_t provinces = 2'000'000;
constexpr int field_radius = 65535;
constexpr std::size_t text_file_bytes = std::size_t{1} << 30U;
constexpr int nesting_depth = 1000;

}  // namespace mapbake::limits
