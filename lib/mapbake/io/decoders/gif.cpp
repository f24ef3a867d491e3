#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>

#include "mapbake/io/decoders/decoders.hpp"

namespace mapbake {
namespace {

/// Reads record by record, since `DGifSlurp` would decode every frame, of any size.
class GifReader {
public:
    explicit GifReader(const EncodedPicture& picture) : picture_(picture), rest_(picture.bytes) {
        int error = 0;
        gif_.reset(DGifOpen(this, feed, &error));
        if (!gif_) fail(error);
    }

    Image read() {
        if (!seek_frame()) picture_.fail("GIF", "it has no pixels");
        check(DGifGetImageDesc(gif_.get()));
        const GifImageDesc& frame = gif_->Image;
        const int width = std::max(gif_->SWidth, frame.Left + frame.Width);
        const int height = std::max(gif_->SHeight, frame.Top + frame.Height);
        picture_.check_size(frame.Width, frame.Height);
        picture_.check_size(width, height);
        const ColorMapObject* palette = frame.ColorMap != nullptr ? frame.ColorMap : gif_->SColorMap;
        if (palette == nullptr) picture_.fail("GIF", "it has no palette");
        // A code of 12 bits stands for 4096 pixels at the most.
        if (std::int64_t{frame.Width} * frame.Height / 4096 > std::ssize(rest_)) fail(D_GIF_ERR_EOF_TOO_SOON);
        Image image({width, height, PixelFormat::rgba8});
        std::vector<GifPixelType> indices(frame.Width);
        for (const int y : row_order(frame)) {
            check(DGifGetLine(gif_.get(), indices.data(), frame.Width));
            std::uint8_t* pixel = image.pixel(frame.Left, frame.Top + y);
            for (const int index : indices) {
                const GifColorType color = index < palette->ColorCount ? palette->Colors[index] : GifColorType{};
                const std::uint8_t alpha = index == control_.TransparentColor ? 0 : 255;
                pixel = std::ranges::copy(std::array{color.Red, color.Green, color.Blue, alpha}, pixel).out;
            }
        }
        if (!rest_.empty() && seek_frame()) picture_.warn_of_animation();
        return image;
    }

private:
    static int feed(GifFileType* gif, GifByteType* bytes, int count) {
        auto& rest = static_cast<GifReader*>(gif->UserData)->rest_;
        const std::size_t given = std::min<std::size_t>(count, rest.size());
        std::ranges::copy(rest.first(given), bytes);
        rest = rest.subspan(given);
        return static_cast<int>(given);
    }

    static std::vector<int> row_order(const GifImageDesc& frame) {
        std::vector<int> rows(frame.Height);
        std::iota(rows.begin(), rows.end(), 0);
        if (frame.Interlace) std::ranges::stable_sort(rows, std::greater(), [](int y) { return (y | 8) & -(y | 8); });
        return rows;
    }

    /// False at the file's end.
    bool seek_frame() {
        for (GifRecordType type{};;) {
            check(DGifGetRecordType(gif_.get(), &type));
            if (type != EXTENSION_RECORD_TYPE) return type == IMAGE_DESC_RECORD_TYPE;
            int code = 0;
            GifByteType* block = nullptr;
            check(DGifGetExtension(gif_.get(), &code, &block));
            if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) DGifExtensionToGCB(block[0], block + 1, &control_);
            while (block != nullptr) check(DGifGetExtensionNext(gif_.get(), &block));
        }
    }

    [[noreturn]] void fail(int error) const {
        const char* cause = GifErrorString(error == D_GIF_ERR_READ_FAILED ? D_GIF_ERR_EOF_TOO_SOON : error);
        picture_.fail("GIF", cause != nullptr ? cause : "it cannot be decoded");
    }
    void check(int status) const {
        if (status != GIF_OK) fail(gif_->Error);
    }

    struct Closer {
        void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
    };

    const EncodedPicture& picture_;
    std::span<const std::uint8_t> rest_;
    std::unique_ptr<GifFileType, Closer> gif_;
    GraphicsControlBlock control_{.TransparentColor = NO_TRANSPARENT_COLOR};
};

}  // namespace

Image decode_gif(const EncodedPicture& picture) {
    return GifReader(picture).read();
}

}  // namespace mapbake
