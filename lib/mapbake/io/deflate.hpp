#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

/// Deflate in pieces that are compressed apart and then laid end to end as one stream.
namespace mapbake {

enum class Compression { fast, small };

/// Appends to `out` a piece that refers to nothing before it, ends on a byte boundary, and does not end the stream.
/// `bytes` must not be empty. `pixel_bytes` is a hint at the period with which the bytes repeat.
void deflate_piece(std::span<const std::uint8_t> bytes, int pixel_bytes, Compression compression,
                   std::vector<std::uint8_t>& out);

/// An empty block that is marked as the last, and so ends a stream of pieces.
constexpr std::array<std::uint8_t, 2> last_deflate_block{0x03, 0x00};

/// The running checksum of a zlib stream.
struct Adler32 {
    std::uint32_t value = 1;
    std::uint64_t length = 0;

    void add(std::span<const std::uint8_t> bytes);
    void add(const Adler32& following);
};

std::uint32_t crc32_of(std::span<const std::uint8_t> bytes);

/// Decompresses whole pieces at a stroke, which is faster than an `Inflater`. False unless they fill `out` exactly.
bool inflate_pieces(std::span<const std::uint8_t> pieces, std::span<std::uint8_t> out);

/// Decompresses a zlib stream a part at a time.
class Inflater {
public:
    Inflater();
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;
    ~Inflater();

    /// The next input. It must stay in place until `needs_input`.
    void feed(std::span<const std::uint8_t> bytes);
    /// Fills as much of `out` as the input allows, and returns how much that is.
    std::size_t inflate(std::span<std::uint8_t> out);
    [[nodiscard]] bool needs_input() const;
    [[nodiscard]] bool is_damaged() const { return is_damaged_; }
    [[nodiscard]] bool has_ended() const;

private:
    struct State;
    std::unique_ptr<State> state_;
    bool is_damaged_ = false;
};

}  // namespace mapbake
