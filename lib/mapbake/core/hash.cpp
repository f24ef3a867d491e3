#include "mapbake/core/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace mapbake {

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string hash_to_string(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

}  // namespace mapbake
