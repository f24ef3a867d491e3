#include "mapbake/io/apng.hpp"

#include <algorithm>
#include <cmath>

#include "mapbake/core/error.hpp"
#include "mapbake/io/deflate.hpp"
#include "mapbake/io/png_format.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {
namespace {

png::Bytes numbers_of(std::initializer_list<std::uint32_t> numbers) {
    png::Bytes bytes;
    for (const std::uint32_t number : numbers) std::ranges::copy(png::u32_bytes(number), std::back_inserter(bytes));
    return bytes;
}

/// Shows `visit` each chunk's type and data.
template <class Visit>
void for_each_chunk(const Path& path, const Visit& visit) {
    const auto file = Storage::unrecorded().open(path);
    png::Bytes bytes(file->size());
    file->read(0, bytes);
    for (auto rest = std::span(bytes).subspan(std::min(png::signature.size(), bytes.size())); !rest.empty();) {
        const std::size_t length = rest.size() >= png::chunk_overhead_bytes ? png::read_u32(rest.data()) : rest.size();
        if (length + png::chunk_overhead_bytes > rest.size() ||
            crc32_of(rest.subspan(4, length + 4)) != png::read_u32(&rest[length + png::chunk_head_bytes]))
            throw InputError({file->name()}, "this frame is damaged: delete it, and run the command again");
        visit(std::string(rest.begin() + 4, rest.begin() + png::chunk_head_bytes),
              rest.subspan(png::chunk_head_bytes, length));
        rest = rest.subspan(length + png::chunk_overhead_bytes);
    }
}

}  // namespace

void write_apng(OutputFile& file, std::span<const AnimationFrame> frames, bool replaces) {
    file.write(png::signature);
    std::uint32_t sequence = 0;
    for (const AnimationFrame& frame : frames) {
        const bool is_first = &frame == frames.data();
        for_each_chunk(frame.file, [&](std::string_view type, std::span<const std::uint8_t> data) {
            if (type == "IHDR" && data.size() >= 8) {
                if (is_first) file.write(png::make_chunk(type, data));
                if (is_first)
                    file.write(png::make_chunk("acTL", numbers_of({static_cast<std::uint32_t>(frames.size()), 0})));
                const auto milliseconds =
                    static_cast<std::uint32_t>(std::clamp(std::lround(frame.seconds * 1000), 1L, 65535L));
                png::Bytes control = numbers_of({sequence++, png::read_u32(data.data()), png::read_u32(&data[4]),
                                                 static_cast<std::uint32_t>(frame.left),
                                                 static_cast<std::uint32_t>(frame.top), milliseconds << 16U | 1000U});
                control.insert(control.end(), {0, static_cast<std::uint8_t>(replaces || is_first ? 0 : 1)});
                file.write(png::make_chunk("fcTL", control));
            } else if (type == "IDAT") {
                png::Bytes pixels = is_first ? png::Bytes() : numbers_of({sequence++});
                png::append(pixels, data);
                file.write(png::make_chunk(is_first ? "IDAT" : "fdAT", pixels));
            }
        });
    }
    file.write(png::make_chunk("IEND", {}));
}

}  // namespace mapbake
