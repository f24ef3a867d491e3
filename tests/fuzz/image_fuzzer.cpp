#include <algorithm>
#include <vector>

#include "mapbake/core/error.hpp"
#include "mapbake/io/deflate.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/png_format.hpp"

namespace {

using namespace mapbake;

/// Otherwise nearly every change to a PNG file would get no further than its checksum.
void mend_checksums(std::span<std::uint8_t> bytes) {
    if (bytes.size() < png::signature.size() || !std::ranges::equal(bytes.first(png::signature.size()), png::signature))
        return;
    for (bytes = bytes.subspan(png::signature.size()); bytes.size() >= png::chunk_overhead_bytes;) {
        const std::size_t length = png::read_u32(bytes.data());
        if (length > bytes.size() - png::chunk_overhead_bytes) return;
        const std::uint32_t sum = crc32_of(bytes.subspan(4, length + 4));
        for (std::size_t i = 0; i < 4; ++i) bytes[length + 8 + i] = static_cast<std::uint8_t>(sum >> (24 - 8 * i));
        bytes = bytes.subspan(length + png::chunk_overhead_bytes);
    }
}

/// An image gives each of its rows once, in order and whole.
void read_every_row(Storage& storage, Channels channels) {
    ImageFile file("input", storage, channels);
    const ImageShape shape = file.shape();
    if (shape.pixels() > 1 << 18) return;
    std::vector<std::uint8_t> pixels;
    file.visit({0, shape.height}, [&](int y, const std::uint8_t* row) {
        if (pixels.size() != shape.row_bytes() * y) std::abort();
        pixels.insert(pixels.end(), row, row + shape.row_bytes());
    });
    if (pixels.size() != shape.row_bytes() * shape.height) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::vector<std::uint8_t> bytes(data, data + size);
    mend_checksums(bytes);
    Storage storage(Storage::Record::nothing);
    storage.put("input", {bytes.begin(), bytes.end()});
    for (const Channels channels : {Channels::color, Channels::stored, Channels::gray, Channels::provinces}) {
        try {
            read_every_row(storage, channels);
        } catch (const InputError&) {
            continue;
        }
    }
    return 0;
}
