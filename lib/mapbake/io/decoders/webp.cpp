#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "mapbake/io/decoders/decoders.hpp"

namespace mapbake {

Image decode_webp(const EncodedPicture& picture) {
    const WebPData data{picture.bytes.data(), picture.bytes.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> chunks(WebPDemux(&data), WebPDemuxDelete);
    WebPIterator frame{};
    if (!chunks || WebPDemuxGetFrame(chunks.get(), 1, &frame) == 0) picture.fail("WebP", "its chunks cannot be read");
    const auto width = static_cast<int>(WebPDemuxGetI(chunks.get(), WEBP_FF_CANVAS_WIDTH));
    const auto height = static_cast<int>(WebPDemuxGetI(chunks.get(), WEBP_FF_CANVAS_HEIGHT));
    picture.check_size(width, height);
    if (frame.num_frames > 1) picture.warn_of_animation();
    Image image({width, height, PixelFormat::rgba8});
    std::uint8_t* first = image.pixel(frame.x_offset, frame.y_offset);
    if (WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size, first,
                           image.bytes().size() - (first - image.pixel(0, 0)),
                           static_cast<int>(image.shape().row_bytes())) == nullptr) {
        picture.fail("WebP", "its pixels cannot be decoded");
    }
    WebPChunkIterator chunk{};
    if (WebPDemuxGetChunk(chunks.get(), "EXIF", 1, &chunk) == 0) return image;
    // Some programs write the heading that EXIF data has in a JPEG file, and some do not.
    std::string exif(reinterpret_cast<const char*>(chunk.chunk.bytes), chunk.chunk.size);
    if (!exif.starts_with("Exif")) exif.insert(0, "Exif\0\0", 6);
    return turned_upright(std::move(image), {reinterpret_cast<const std::uint8_t*>(exif.data()), exif.size()});
}

}  // namespace mapbake
