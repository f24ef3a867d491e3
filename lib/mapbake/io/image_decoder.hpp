#pragma once

#include <memory>
#include <vector>

#include "mapbake/core/color.hpp"
#include "mapbake/core/image.hpp"
#include "mapbake/io/image_notes.hpp"
#include "mapbake/storage/storage.hpp"

/// What `ImageFile` needs from each file format.
namespace mapbake {

/// Which formats a caller can take. `color` gives rgb8, or rgba8 if the file can hold transparency. `gray` gives
/// gray8 or gray16, of PNG only. `stored` gives the palette's indices as gray8 if the file has a palette, its greys if
/// it has only those, and otherwise `color`. `provinces` is `color`, but colours of 16 bits that would become one are
/// all replaced by made-up ones that differ. `id_table` is `color`, of a texture that may be as high as the highest id
/// needs.
enum class Channels { color, gray, stored, provinces, id_table };

/// Decoded rows. Row `i` starts at `bytes[first + i * pitch]`.
struct DecodedBand {
    std::vector<std::uint8_t> bytes;
    std::ptrdiff_t first = 0;
    std::ptrdiff_t pitch = 0;
};

struct ImageLayout {
    ImageShape shape;
    int band_rows = 1;
    /// Whether bands must be decoded once each, from the top. If not, they may be decoded in parallel.
    bool is_sequential = false;
    /// Whether the file has 16 bits to a channel.
    bool is_deep = false;
    ImageNotes notes;
    /// The colours of the indices, if those are what is decoded.
    std::vector<Rgb> palette;
};

class ImageDecoder {
public:
    virtual ~ImageDecoder() = default;

    [[nodiscard]] virtual const ImageLayout& layout() const = 0;
    /// Decodes the band `rows` into `band`, whose memory it may reuse. Throws InputError.
    virtual void decode(RowRange rows, DecodedBand& band) = 0;
};

/// These read the headers, and throw InputError for a file that is truncated, unsupported or too large.
std::unique_ptr<ImageDecoder> open_png(const InputFile& file, Channels channels);
std::unique_ptr<ImageDecoder> open_bmp(const InputFile& file, Channels channels);

void check_image_size(const InputFile& file, std::int64_t width, std::int64_t height,
                      Channels channels = Channels::color);
/// For a province image with more than `limits::provinces`.
[[noreturn]] void refuse_too_many_colors(const std::string& file);

/// Bands of about this size stay in a core's cache.
constexpr std::size_t decoded_band_bytes = std::size_t{256} << 10U;

}  // namespace mapbake
