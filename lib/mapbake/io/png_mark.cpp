#include "mapbake/io/png_mark.hpp"

#include <algorithm>

#include "mapbake/io/png_format.hpp"
#include "mapbake/storage/file_use.hpp"

namespace mapbake {

PngMark png_mark_at(const Path& path) {
    using namespace std::string_view_literals;
    // After the signature and IHDR.
    constexpr std::size_t second_chunk = 33;
    // A chunk of pixels, from its length to the empty block, then two checksums and IEND.
    constexpr std::size_t ending_bytes = 34;
    const auto [head, tail] = ends_of_file(path, 512, ending_bytes);
    if (head.size() < second_chunk + png::chunk_head_bytes || !head.starts_with("\x89PNG")) return {};
    PngMark mark;
    const std::string_view type = std::string_view(head).substr(second_chunk + 4, 4);
    const std::size_t length = png::read_u32(reinterpret_cast<const std::uint8_t*>(&head[second_chunk]));
    if (type == "tEXt") mark.notes = decode_notes(head.substr(second_chunk + png::chunk_head_bytes, length));
    mark.is_animation = type == "acTL";
    mark.is_whole = tail.ends_with("IEND\xAE\x42\x60\x82");
    const bool is_still = tail.substr(4, 8) == "\0\0\0\6IDAT"sv;
    mark.has_our_ending =
        mark.is_whole && (is_still || tail.starts_with("\0\0\0\nfdAT"sv)) && tail.substr(12, 2) == "\3\0"sv;
    return mark;
}

}  // namespace mapbake
