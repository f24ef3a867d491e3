#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

struct XXH3_state_s;

namespace mapbake {

/// A 64-bit content hash (XXH3) that is the same in every run and release. Pass one hash as the next one's seed to
/// chain them.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

inline std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0) {
    return hash_bytes(std::as_bytes(std::span(text)), seed);
}

/// Gives `hash_bytes` of all that was added, however that was cut up.
class Hasher {
public:
    Hasher();

    void add(std::span<const std::uint8_t> bytes);
    [[nodiscard]] std::uint64_t hash() const;

private:
    std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
};

/// Sixteen hexadecimal digits.
std::string hash_to_string(std::uint64_t hash);

}  // namespace mapbake
