#pragma once

#include <bit>
#include <cstring>

namespace mapbake {

static_assert(std::endian::native == std::endian::little, "pixels and files are read as little-endian words");

/// `bytes` need not be aligned.
template <class Word>
Word word_at(const void* bytes) {
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

}  // namespace mapbake
