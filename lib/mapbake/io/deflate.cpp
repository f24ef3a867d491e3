#include "mapbake/io/deflate.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <new>

#include "mapbake/core/error.hpp"
#include "mapbake/io/flat_deflate.hpp"

namespace mapbake {
namespace {

std::size_t deflate_with_isal(std::span<const std::uint8_t> bytes, std::span<std::uint8_t> out) {
    struct Workspace {
        isal_zstream stream;
        std::array<std::uint8_t, ISAL_DEF_LVL2_DEFAULT> tokens;
    };
    thread_local const auto workspace = std::make_unique<Workspace>();
    isal_zstream& stream = workspace->stream;
    isal_deflate_init(&stream);
    stream.level = 2;
    stream.level_buf = workspace->tokens.data();
    stream.level_buf_size = static_cast<std::uint32_t>(workspace->tokens.size());
    stream.flush = SYNC_FLUSH;
    // With no history, ISA-L's output depends now and then on the address of its state. So the first byte goes into a
    // stored block of its own, and is the history.
    auto* const first = const_cast<std::uint8_t*>(bytes.data());
    const std::array<std::uint8_t, 6> stored{0, 1, 0, 0xFE, 0xFF, *first};
    isal_deflate_set_dict(&stream, first, 1);
    stream.next_in = first + 1;
    stream.avail_in = static_cast<std::uint32_t>(bytes.size() - 1);
    stream.next_out = std::ranges::copy(stored, out.data()).out;
    stream.avail_out = static_cast<std::uint32_t>(out.size() - stored.size());
    if (isal_deflate(&stream) != COMP_OK || stream.avail_in > 0 || stream.avail_out == 0)
        throw SystemError({}, "ISA-L could not compress a band");
    return stored.size() + stream.total_out;
}

std::size_t deflate_with_zlib(std::span<const std::uint8_t> bytes, std::span<std::uint8_t> out) {
    z_stream stream{};
    if (deflateInit2(&stream, 7, Z_DEFLATED, -MAX_WBITS, 9, Z_DEFAULT_STRATEGY) != Z_OK) throw std::bad_alloc();
    stream.next_in = bytes.data();
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = out.data();
    stream.avail_out = static_cast<uInt>(out.size());
    const bool is_whole = deflate(&stream, Z_SYNC_FLUSH) == Z_OK && stream.avail_out > 0;
    deflateEnd(&stream);
    if (!is_whole) throw SystemError({}, "zlib could not compress a band");
    return stream.total_out;
}

}  // namespace

void deflate_piece(std::span<const std::uint8_t> bytes, int pixel_bytes, Compression compression,
                   std::vector<std::uint8_t>& out) {
    if (compression == Compression::fast && is_mostly_flat(bytes, pixel_bytes))
        return deflate_flat(bytes, pixel_bytes, out);
    thread_local std::vector<std::uint8_t> scratch;
    const std::size_t worst_case = bytes.size() + bytes.size() / 8 + 1024;
    if (scratch.size() < worst_case) scratch.resize(worst_case);
    const std::size_t size = (compression == Compression::fast ? deflate_with_isal : deflate_with_zlib)(bytes, scratch);
    out.insert(out.end(), scratch.data(), scratch.data() + size);
}

void Adler32::add(std::span<const std::uint8_t> bytes) {
    value = isal_adler32(value, bytes.data(), bytes.size());
    length += bytes.size();
}

void Adler32::add(const Adler32& following) {
    value = static_cast<std::uint32_t>(adler32_combine(value, following.value, static_cast<z_off_t>(following.length)));
    length += following.length;
}

std::uint32_t crc32_of(std::span<const std::uint8_t> bytes) {
    return crc32_gzip_refl(0, bytes.data(), bytes.size());
}

bool inflate_pieces(std::span<const std::uint8_t> pieces, std::span<std::uint8_t> out) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    thread_local std::vector<std::uint8_t> stream;
    stream.assign(pieces.begin(), pieces.end());
    stream.insert(stream.end(), last_deflate_block.begin(), last_deflate_block.end());
    return libdeflate_deflate_decompress(inflater.get(), stream.data(), stream.size(), out.data(), out.size(),
                                         nullptr) == LIBDEFLATE_SUCCESS;
}

struct Inflater::State : inflate_state {};

Inflater::Inflater() : state_(std::make_unique<State>()) {
    isal_inflate_init(state_.get());
    state_->crc_flag = ISAL_ZLIB;
}

Inflater::~Inflater() = default;

void Inflater::feed(std::span<const std::uint8_t> bytes) {
    state_->next_in = const_cast<std::uint8_t*>(bytes.data());
    state_->avail_in = static_cast<std::uint32_t>(bytes.size());
}

std::size_t Inflater::inflate(std::span<std::uint8_t> out) {
    state_->next_out = out.data();
    state_->avail_out = static_cast<std::uint32_t>(out.size());
    if (!is_damaged_ && isal_inflate(state_.get()) != ISAL_DECOMP_OK) is_damaged_ = true;
    return is_damaged_ ? 0 : out.size() - state_->avail_out;
}

bool Inflater::needs_input() const {
    return state_->avail_in == 0;
}

bool Inflater::has_ended() const {
    return state_->block_state == ISAL_BLOCK_FINISH;
}

}  // namespace mapbake
