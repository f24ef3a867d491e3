#include "mapbake/io/base64.hpp"

#include <algorithm>
#include <string_view>

#include "mapbake/core/numbers.hpp"

namespace mapbake {

std::string base64_of(std::span<const std::uint8_t> bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text(ceil_div<std::size_t>(bytes.size(), 3) * 4, '=');
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(bytes.size() - at, 3);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < count; ++i) group |= std::uint32_t{bytes[at + i]} << (16 - 8 * i);
        for (std::size_t i = 0; i <= count; ++i) text[at / 3 * 4 + i] = digits[group >> (18 - 6 * i) & 63U];
    }
    return text;
}

}  // namespace mapbake
