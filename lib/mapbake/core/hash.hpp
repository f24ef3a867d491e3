#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace mapbake {

/// A 64-bit content hash (XXH3) that is the same in every run and release. Pass one hash as the next one's seed to
/// chain them.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

inline std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0) {
    return hash_bytes(std::as_bytes(std::span(text)), seed);
}

/// Sixteen hexadecimal digits.
std::string hash_to_string(std::uint64_t hash);

}  // namespace mapbake
