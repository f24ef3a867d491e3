// Times the deflate libraries against each other, on the bands of PNG files that mapbake wrote, and on one thread.

#include <fmt/core.h>
#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <lodepng.h>
#include <zlib.h>

#include <cstdint>
#include <vector>

#include "timing.hpp"

namespace {

using Bytes = std::vector<std::uint8_t>;

/// Each IDAT chunk but the last, which only ends the stream, as a deflate stream of its own.
void add_bands(const char* path, std::vector<Bytes>& bands) {
    Bytes file;
    if (lodepng::load_file(file, path) != 0) return;
    const std::uint8_t* const end = file.data() + file.size();
    int header_bytes = 2;
    for (const std::uint8_t* chunk = file.data() + 8; chunk < end; chunk = lodepng_chunk_next_const(chunk, end)) {
        if (lodepng_chunk_type_equals(chunk, "IDAT") == 0 || lodepng_chunk_length(chunk) <= 6) continue;
        const std::uint8_t* const data = lodepng_chunk_data_const(chunk);
        Bytes& band = bands.emplace_back(data + header_bytes, data + lodepng_chunk_length(chunk));
        band.push_back(3);
        band.push_back(0);
        header_bytes = 0;
    }
}

std::size_t isal_inflate_band(Bytes& in, Bytes& out) {
    inflate_state state{};
    isal_inflate_init(&state);
    state.next_in = in.data();
    state.avail_in = static_cast<std::uint32_t>(in.size());
    state.next_out = out.data();
    state.avail_out = static_cast<std::uint32_t>(out.size());
    return isal_inflate_stateless(&state) == ISAL_DECOMP_OK ? state.total_out : 0;
}

std::size_t isal_deflate_band(int level, Bytes& in, Bytes& out) {
    static Bytes tokens(ISAL_DEF_LVL3_DEFAULT);
    isal_zstream stream{};
    isal_deflate_stateless_init(&stream);
    stream.level = level;
    stream.level_buf = tokens.data();
    stream.level_buf_size = static_cast<std::uint32_t>(tokens.size());
    stream.next_in = in.data();
    stream.avail_in = static_cast<std::uint32_t>(in.size());
    stream.next_out = out.data();
    stream.avail_out = static_cast<std::uint32_t>(out.size());
    return isal_deflate_stateless(&stream) == COMP_OK ? stream.total_out : 0;
}

std::size_t zlib_deflate_band(int level, const Bytes& in, Bytes& out) {
    uLongf size = out.size();
    return compress2(out.data(), &size, in.data(), in.size(), level) == Z_OK ? size : 0;
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<Bytes> packed;
    for (int i = 1; i < argc; ++i) add_bands(argv[i], packed);
    Bytes out(std::size_t{64} << 20U);
    std::vector<Bytes> plain;
    plain.reserve(packed.size());
    for (Bytes& band : packed) plain.emplace_back(out.data(), out.data() + isal_inflate_band(band, out));

    const auto time = [](const char* name, std::vector<Bytes>& bands, const auto& convert) {
        std::size_t bytes = 0;
        const double seconds = least_seconds(3, [&] {
            bytes = 0;
            for (Bytes& band : bands) bytes += convert(band);
        });
        fmt::print("{:<24}{:8.1f} ms{:12} bytes\n", name, seconds * 1000, bytes);
    };
    libdeflate_decompressor* const inflater = libdeflate_alloc_decompressor();
    libdeflate_compressor* const deflater = libdeflate_alloc_compressor(1);
    time("inflate, ISA-L", packed, [&](Bytes& in) { return isal_inflate_band(in, out); });
    time("inflate, libdeflate", packed, [&](const Bytes& in) {
        std::size_t size = 0;
        libdeflate_deflate_decompress(inflater, in.data(), in.size(), out.data(), out.size(), &size);
        return size;
    });
    time("deflate, ISA-L 2", plain, [&](Bytes& in) { return isal_deflate_band(2, in, out); });
    time("deflate, ISA-L 3", plain, [&](Bytes& in) { return isal_deflate_band(3, in, out); });
    time("deflate, libdeflate 1", plain, [&](const Bytes& in) {
        return libdeflate_deflate_compress(deflater, in.data(), in.size(), out.data(), out.size());
    });
    time("deflate, zlib 1", plain, [&](const Bytes& in) { return zlib_deflate_band(1, in, out); });
    time("deflate, zlib 7", plain, [&](const Bytes& in) { return zlib_deflate_band(7, in, out); });
    libdeflate_free_compressor(deflater);
    libdeflate_free_decompressor(inflater);
}
