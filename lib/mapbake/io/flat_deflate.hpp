#pragma once

#include <cstdint>
#include <span>
#include <vector>

/// Deflate for the flat parts of a map. ISA-L spends extra bits on every 258 bytes of a long run, which makes masks and
/// lookups up to three times too large, and the libraries that do better are ten times slower. This looks for runs
/// first, and so takes time only where something changes.
namespace mapbake {

/// Whether most of `bytes` repeat those `period` before them.
bool is_mostly_flat(std::span<const std::uint8_t> bytes, int period);

/// Appends one piece, as `deflate_piece` defines it. `period` is the size of a pixel.
void deflate_flat(std::span<const std::uint8_t> bytes, int period, std::vector<std::uint8_t>& out);

}  // namespace mapbake
