#include "mapbake/io/table_file.hpp"

#include <fmt/core.h>
#include <uniconv.h>

#include <cstdlib>
#include <memory>

#include "mapbake/core/error.hpp"
#include "mapbake/io/encoding.hpp"

namespace mapbake {
namespace {

/// Takes over what libunistring has allocated. Null is its failure.
std::optional<std::string> adopt_text(void* bytes, const std::size_t& size) {
    const std::unique_ptr<void, decltype(&std::free)> owner(bytes, &std::free);
    return bytes != nullptr ? std::optional(std::string(static_cast<const char*>(bytes), size)) : std::nullopt;
}

std::optional<std::string> convert_from(const std::string& encoding, std::string_view bytes) {
    std::size_t size = 0;
    return adopt_text(
        u8_conv_from_encoding(encoding.c_str(), iconveh_error, bytes.data(), bytes.size(), nullptr, nullptr, &size),
        size);
}

}  // namespace

std::string TableFile::bytes_of(std::string_view changed) const {
    if (encoding.empty() || changed.empty()) return std::string(changed);
    std::size_t size = 0;
    const auto* const units = reinterpret_cast<const std::uint8_t*>(changed.data());
    auto bytes = adopt_text(
        u8_conv_to_encoding(encoding.c_str(), iconveh_error, units, changed.size(), nullptr, nullptr, &size), size);
    if (bytes) return std::move(*bytes);
    throw InputError({name},
                     fmt::format("{} cannot spell what is to be written: save the table as \"CSV UTF-8\"", encoding));
}

TableFile decode_table(std::string name, std::string bytes, const std::string& other_encoding) {
    // With the byte order named, the mark stays in the text, and so is written back.
    std::string encoding = bytes.starts_with("\xFF\xFE") ? "UTF-16LE" : bytes.starts_with("\xFE\xFF") ? "UTF-16BE" : "";
    if (encoding.empty() && !other_encoding.empty() && first_fault_in_utf8(bytes) < bytes.size())
        encoding = other_encoding;
    if (encoding.empty()) return {std::move(name), std::move(bytes)};
    check_encoding(encoding);
    auto text = convert_from(encoding, bytes);
    if (!text) throw InputError({name}, fmt::format("this text is not {}", encoding), "table-encoding");
    return {std::move(name), std::move(*text), std::move(encoding), std::move(bytes)};
}

void check_encoding(const std::string& encoding) {
    // Four zeros are whole characters in every encoding.
    if (encoding.empty() || convert_from(encoding, std::string(4, '\0'))) return;
    throw UsageError(fmt::format(
        "unknown encoding '{}'; the usual ones are windows-1252, windows-1250, windows-1251, macintosh, gbk and cp932",
        encoding));
}

}  // namespace mapbake
