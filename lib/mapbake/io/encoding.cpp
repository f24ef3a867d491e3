#include "mapbake/io/encoding.hpp"

#include <unicase.h>
#include <unistr.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

/// Windows-1252 differs from the first 256 code points only in the bytes from 0x80 to 0x9F.
ucs4_t from_windows_1252(std::uint8_t byte) {
    constexpr std::array<ucs4_t, 32> from_0x80{0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                               0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD,
                                               0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                               0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

}  // namespace

bool is_ascii(std::string_view bytes) {
    return std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; });
}

std::size_t first_fault_in_utf8(std::string_view bytes) {
    const auto* const units = reinterpret_cast<const std::uint8_t*>(bytes.data());
    const std::uint8_t* const bad = is_ascii(bytes) ? nullptr : u8_check(units, bytes.size());
    return std::min(bytes.find('\0'), bad != nullptr ? static_cast<std::size_t>(bad - units) : bytes.size());
}

std::string fold_case(std::string_view text) {
    if (is_ascii(text)) return to_lower(text);
    std::size_t size = 0;
    const std::unique_ptr<std::uint8_t, decltype(&std::free)> folded(
        u8_casefold(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), nullptr, UNINORM_NFC, nullptr,
                    &size),
        &std::free);
    return folded ? std::string(folded.get(), folded.get() + size) : std::string(text);
}

std::string decode_text(std::string_view bytes, Encoding encoding) {
    const auto* const units = reinterpret_cast<const std::uint8_t*>(bytes.data());
    if (is_ascii(bytes) || (encoding == Encoding::utf8 && u8_check(units, bytes.size()) == nullptr))
        return std::string(bytes);
    std::string text;
    for (std::size_t at = 0; at < bytes.size();) {
        ucs4_t character = 0;
        if (encoding == Encoding::utf8) {
            // On failure, this gives U+FFFD.
            at += std::max(u8_mbtoucr(&character, units + at, bytes.size() - at), 1);
        } else {
            character = from_windows_1252(units[at++]);
        }
        std::array<std::uint8_t, 4> encoded{};
        text.append(encoded.data(), encoded.data() + u8_uctomb(encoded.data(), character, encoded.size()));
    }
    return text;
}

}  // namespace mapbake
