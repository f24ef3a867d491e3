#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <optional>

#include "mapbake/core/error.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/core/picture.hpp"
#include "mapbake/core/words.hpp"
#include "mapbake/io/image_decoder.hpp"

namespace mapbake {
namespace {

using Bytes = std::vector<std::uint8_t>;

enum class Packing : std::uint32_t { plain = 0, rle8 = 1, rle4 = 2, masks = 3, alpha_masks = 6 };

constexpr std::size_t file_header_bytes = 14;
constexpr std::uint32_t os2_header_bytes = 12;

/// The headers' sizes of the file and of its pixels are often wrong in real files, and are not read.
struct BmpHeader {
    int width = 0;
    int height = 0;
    bool is_top_down = false;
    unsigned bits = 0;
    Packing packing = Packing::plain;
    std::uint64_t pixel_offset = 0;
    std::array<std::uint32_t, 4> masks{};  ///< Red, green, blue, alpha.
    std::array<std::array<std::uint8_t, 3>, 256> palette{};

    [[nodiscard]] bool is_run_length() const { return packing == Packing::rle8 || packing == Packing::rle4; }
    [[nodiscard]] std::size_t stride() const { return ceil_div<std::size_t>(std::size_t{bits} * width, 32) * 4; }
};

void read_palette(const InputFile& file, std::uint32_t header_bytes, BmpHeader& header) {
    const std::size_t entry_bytes = header_bytes == os2_header_bytes ? 3 : 4;
    const std::uint64_t start = file_header_bytes + header_bytes;
    if (header.pixel_offset < start + entry_bytes) throw InputError({file.name()}, "the BMP file has no palette");
    Bytes entries(std::min<std::uint64_t>((header.pixel_offset - start) / entry_bytes, 256) * entry_bytes);
    file.read(start, entries);
    for (std::size_t at = 0; at < entries.size(); at += entry_bytes) {
        header.palette.at(at / entry_bytes) = {entries[at + 2], entries[at + 1], entries[at]};
    }
}

bool is_supported(const BmpHeader& header) {
    switch (header.packing) {
        case Packing::plain:
            return header.bits == 24 || (std::has_single_bit(header.bits) && header.bits <= 32);
        case Packing::rle8:
            return header.bits == 8;
        case Packing::rle4:
            return header.bits == 4;
        case Packing::masks:
        case Packing::alpha_masks:
            return header.bits == 16 || header.bits == 24 || header.bits == 32;
    }
    return false;
}

BmpHeader read_header(const InputFile& file) {
    std::array<std::uint8_t, 70> head{};
    file.read(0, std::span(head).first(std::clamp<std::uint64_t>(file.size(), 26, head.size())));
    const std::uint8_t* bytes = head.data();
    const auto header_bytes = word_at<std::uint32_t>(bytes + 14);
    const bool is_os2 = header_bytes == os2_header_bytes;
    const std::int64_t width = is_os2 ? word_at<std::uint16_t>(bytes + 18) : word_at<std::int32_t>(bytes + 18);
    const std::int64_t height = is_os2 ? word_at<std::uint16_t>(bytes + 20) : word_at<std::int32_t>(bytes + 22);
    check_image_size(file, width, std::abs(height));
    BmpHeader header{.width = static_cast<int>(width),
                     .height = static_cast<int>(std::abs(height)),
                     .is_top_down = height < 0,
                     .bits = word_at<std::uint16_t>(bytes + (is_os2 ? 24 : 28)),
                     .packing = is_os2 ? Packing::plain : word_at<Packing>(bytes + 30),
                     .pixel_offset = word_at<std::uint32_t>(bytes + 10)};
    const std::uint64_t needed = header.pixel_offset + (header.is_run_length() ? 2 : header.stride() * header.height);
    if (file.size() < needed || file.size() < file_header_bytes + header_bytes) {
        throw InputError({file.name()}, fmt::format("the file is truncated: {}x{} pixels need {} bytes, and it has {}",
                                                    width, header.height, needed, file.size()));
    }
    if (!is_supported(header)) {
        throw InputError({file.name()},
                         fmt::format("this kind of BMP ({} bits, compression {}) is not supported: save it "
                                     "as a plain 24-bit BMP",
                                     header.bits, static_cast<std::uint32_t>(header.packing)));
    }
    if (header.bits <= 8) {
        read_palette(file, header_bytes, header);
    } else if (header.packing != Packing::plain) {
        std::memcpy(header.masks.data(), bytes + 54,
                    header_bytes >= 56 || header.packing == Packing::alpha_masks ? 16 : 12);
    } else if (header.bits == 16) {
        header.masks = {0x7C00, 0x3E0, 0x1F, 0};
    } else {
        header.masks = {0xFF0000, 0xFF00, 0xFF, header.bits == 32 ? 0xFF000000 : 0};
    }
    return header;
}

/// Run-length pixels, expanded a row at a time: a few bytes of them can stand for a gigabyte.
class RunLengthRows {
public:
    RunLengthRows(const InputFile& file, const BmpHeader& header)
        : file_(file), header_(header), code_(file.size() - header.pixel_offset), starts_(header.height) {
        file.read(header.pixel_offset, code_);
        Bytes row(header.width);
        for (Cursor cursor; cursor.y < header.height; cursor = expand_from(cursor, row.data()))
            starts_[cursor.y] = cursor;
    }

    /// Gives one palette index a byte. `y` counts in the file's row order.
    void expand(int y, std::uint8_t* row) const {
        std::fill_n(row, header_.width, 0);
        if (const auto& start = starts_[y]) expand_from(*start, row);
    }

private:
    struct Cursor {
        std::size_t at = 0;
        std::int64_t x = 0;
        int y = 0;
    };

    /// Returns where the next row that has any code starts.
    Cursor expand_from(Cursor cursor, std::uint8_t* row) const {
        const auto next = [&]() -> int {
            if (cursor.at == code_.size())
                throw InputError({file_.name()}, "the file is truncated: its pixels end too soon");
            return code_[cursor.at++];
        };
        const auto put = [&](int byte, int position) {
            const int index = header_.bits == 8 ? byte : (byte >> (position % 2 == 0 ? 4 : 0)) & 15;
            if (cursor.x < header_.width) row[cursor.x++] = static_cast<std::uint8_t>(index);
        };
        constexpr int end_of_row = 0;
        constexpr int end_of_image = 1;
        constexpr int jump = 2;
        for (const int y = cursor.y; cursor.y == y;) {
            const int count = next();
            const int value = next();
            if (count > 0) {
                for (int i = 0; i < count; ++i) put(value, i);
            } else if (value == end_of_row) {
                cursor.x = 0;
                ++cursor.y;
            } else if (value == end_of_image) {
                cursor.y = header_.height;
            } else if (value == jump) {
                cursor.x += next();
                cursor.y += next();
            } else {
                for (int i = 0, byte = 0; i < value; ++i) {
                    if (header_.bits == 8 || i % 2 == 0) byte = next();
                    put(byte, i);
                }
                if (cursor.at % 2 != 0) next();
            }
        }
        return cursor;
    }

    const InputFile& file_;
    BmpHeader header_;
    Bytes code_;
    std::vector<std::optional<Cursor>> starts_;
};

class BmpDecoder final : public ImageDecoder {
public:
    BmpDecoder(const InputFile& file, Channels channels) : file_(file), header_(read_header(file)) {
        if (header_.is_run_length()) {
            runs_.emplace(file, header_);
            header_.bits = 8;
        }
        stride_ = header_.is_run_length() ? header_.width : header_.stride();
        layout_.shape = {header_.width, header_.height, uses_alpha() ? PixelFormat::rgba8 : PixelFormat::rgb8};
        if (channels == Channels::stored && header_.bits <= 8) {
            layout_.shape.format = PixelFormat::gray8;
            for (const auto& [red, green, blue] : header_.palette) layout_.palette.push_back({red, green, blue});
        }
        layout_.band_rows = rows_in(decoded_band_bytes, layout_.shape.row_bytes());
    }

    [[nodiscard]] const ImageLayout& layout() const override { return layout_; }

    void decode(RowRange rows, DecodedBand& band) override {
        thread_local Bytes stored;
        read_stored(header_.is_top_down ? rows.first : header_.height - rows.end, rows.count(), stored);
        const std::size_t row_bytes = layout_.shape.row_bytes();
        band.bytes.resize(row_bytes * rows.count() + spare_bytes);
        band.pitch = static_cast<std::ptrdiff_t>(row_bytes);
        for (int i = 0; i < rows.count(); ++i) {
            const std::uint8_t* in = &stored[stride_ * (header_.is_top_down ? i : rows.count() - 1 - i)];
            std::uint8_t* out = &band.bytes[row_bytes * i];
            if (header_.bits <= 8) {
                convert_indexed(in, out);
            } else if (header_.masks[0] == 0xFF0000 && header_.masks[1] == 0xFF00 && header_.masks[2] == 0xFF &&
                       layout_.shape.format == PixelFormat::rgb8) {
                convert_blue_first(in, out);
            } else {
                convert_masked(in, out);
            }
        }
    }

private:
    /// Pixels are read and written as whole 32-bit words.
    static constexpr std::size_t spare_bytes = 4;

    void read_stored(int first, int count, Bytes& stored) const {
        const std::size_t size = stride_ * count;
        stored.resize(size + spare_bytes);
        if (runs_) {
            for (int i = 0; i < count; ++i) runs_->expand(first + i, &stored[stride_ * i]);
        } else {
            file_.read(header_.pixel_offset + stride_ * first, std::span(stored).first(size));
        }
    }

    /// Many programs leave the fourth byte at zero without meaning the picture to be invisible.
    [[nodiscard]] bool uses_alpha() const {
        Bytes stored;
        for (int y = 0; header_.masks[3] != 0 && y < header_.height; ++y) {
            read_stored(y, 1, stored);
            for (int x = 0; x < header_.width; ++x) {
                if ((word_of(stored.data(), x) & header_.masks[3]) != 0) return true;
            }
        }
        return false;
    }

    [[nodiscard]] std::uint32_t word_of(const std::uint8_t* row, int x) const {
        return word_at<std::uint32_t>(row + std::size_t{header_.bits} / 8 * x);
    }

    void convert_indexed(const std::uint8_t* in, std::uint8_t* out) const {
        const std::size_t bits = header_.bits;
        const std::size_t width = header_.width;
        const bool keeps_indices = !layout_.palette.empty();
        if (keeps_indices && bits == 8) return void(std::memcpy(out, in, width));
        for (std::size_t x = 0; x < width; ++x) {
            const auto index =
                static_cast<std::uint8_t>((in[x * bits / 8] >> (8 - bits - x * bits % 8)) & ((1U << bits) - 1));
            keeps_indices ? void(out[x] = index) : void(std::memcpy(out + 3 * x, header_.palette[index].data(), 3));
        }
    }

    void convert_blue_first(const std::uint8_t* in, std::uint8_t* out) const {
        const std::size_t step = header_.bits / 8;
        const std::size_t width = header_.width;
        for (std::size_t x = 0; x < width; ++x) {
            const std::uint32_t rgb = __builtin_bswap32(word_at<std::uint32_t>(in + step * x)) >> 8U;
            std::memcpy(out + 3 * x, &rgb, sizeof rgb);
        }
    }

    void convert_masked(const std::uint8_t* in, std::uint8_t* out) const {
        const int channels = layout_.shape.pixel_bytes();
        for (int channel = 0; channel < channels; ++channel) {
            const std::uint32_t mask = header_.masks.at(channel);
            const int shift = mask == 0 ? 0 : std::countr_zero(mask);
            const std::uint64_t most = std::max(mask >> shift, 1U);
            for (int x = 0; x < header_.width; ++x) {
                const std::uint64_t value = (word_of(in, x) & mask) >> shift;
                out[x * channels + channel] =
                    static_cast<std::uint8_t>(most == 255 ? value : (value * 255 + most / 2) / most);
            }
        }
    }

    const InputFile& file_;
    BmpHeader header_;
    std::size_t stride_ = 0;
    std::optional<RunLengthRows> runs_;
    ImageLayout layout_;
};

}  // namespace

std::unique_ptr<ImageDecoder> open_bmp(const InputFile& file, Channels channels) {
    return std::make_unique<BmpDecoder>(file, channels);
}

}  // namespace mapbake
