#include "mapbake/io/image_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <exception>
#include <mutex>

#include "mapbake/core/error.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/io/png_format.hpp"

namespace mapbake {
namespace {

std::unique_ptr<ImageDecoder> open_decoder(const InputFile& file, Channels channels) {
    if (file.size() == 0) throw InputError({file.name()}, "the file is empty");
    std::array<std::uint8_t, png::signature.size()> start{};
    file.read(0, start);
    if (start == png::signature) return open_png(file, channels);
    if (channels == Channels::gray) throw InputError({file.name()}, "this is not a PNG image");
    if (start[0] == 'B' && start[1] == 'M') return open_bmp(file, channels);
    throw InputError({file.name()},
                     start[0] == 0xFF && start[1] == 0xD8
                         ? "this is a JPEG image, which does not keep exact colours: save it as PNG or BMP"
                         : "this is neither a PNG nor a BMP image");
}

}  // namespace

/// Decodes each band once, on whichever thread needs it first, and keeps it until it is released.
class ImageFile::BandCache {
public:
    explicit BandCache(ImageDecoder& decoder)
        : decoder_(decoder), layout_(decoder.layout()), slots_(ceil_div(layout_.shape.height, layout_.band_rows)) {}

    const DecodedBand& get(int index) {
        if (!layout_.is_sequential) {
            decode(index);
        } else if (!slots_[index].is_ready) {
            const std::lock_guard lock(sequence_mutex_);
            while (next_in_sequence_ <= index) {
                decode(next_in_sequence_);
                ++next_in_sequence_;
            }
        }
        return slots_[index].band;
    }

    void release_before(int index) {
        const std::lock_guard lock(spare_mutex_);
        for (; released_ < index; ++released_) {
            if (slots_[released_].is_ready) spare_.push_back(std::move(slots_[released_].band));
        }
    }

private:
    struct Slot {
        std::mutex mutex;
        std::atomic<bool> is_ready = false;
        std::exception_ptr failure;
        DecodedBand band;
    };

    void decode(int index) {
        Slot& slot = slots_[index];
        const std::lock_guard lock(slot.mutex);
        if (slot.failure) std::rethrow_exception(slot.failure);
        if (slot.is_ready) return;
        slot.band = take_spare();
        const int first = index * layout_.band_rows;
        try {
            decoder_.decode({first, std::min(first + layout_.band_rows, layout_.shape.height)}, slot.band);
        } catch (...) {
            slot.failure = std::current_exception();
            throw;
        }
        slot.is_ready = true;
    }

    DecodedBand take_spare() {
        const std::lock_guard lock(spare_mutex_);
        if (spare_.empty()) return {};
        DecodedBand band = std::move(spare_.back());
        spare_.pop_back();
        return band;
    }

    ImageDecoder& decoder_;
    const ImageLayout& layout_;
    std::vector<Slot> slots_;
    std::mutex sequence_mutex_;
    int next_in_sequence_ = 0;
    std::mutex spare_mutex_;
    std::vector<DecodedBand> spare_;
    int released_ = 0;
};

ImageFile::ImageFile(const Path& path, Channels channels)
    : file_(path.string()), decoder_(open_decoder(file_, channels)), bands_(std::make_unique<BandCache>(*decoder_)) {}

ImageFile::~ImageFile() = default;

void ImageFile::visit(RowRange rows, const Visitor& visitor) {
    const int band_rows = decoder_->layout().band_rows;
    // The thread before this one is likely to be busy with the band at the top, so start from the bottom.
    for (int index = (rows.end - 1) / band_rows; index >= rows.first / band_rows; --index) bands_->get(index);
    for (int y = rows.first; y < rows.end;) {
        const DecodedBand& band = bands_->get(y / band_rows);
        for (int i = y % band_rows; i < band_rows && y < rows.end; ++i, ++y) {
            visitor(y, band.bytes.data() + band.first + i * band.pitch);
        }
    }
}

void ImageFile::release_above(int y) {
    bands_->release_before(std::min(y, shape().height) / decoder_->layout().band_rows);
}

void check_image_size(const InputFile& file, std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > limits::image_side) {
        throw InputError({file.name()}, fmt::format("the image is {}x{} pixels; each side must be from 1 to {}", width,
                                                    height, limits::image_side));
    }
}

std::optional<ImageNotes> notes_at(const Path& path) {
    // An output's old state is no input, so this is not logged.
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return {};
    try {
        return open_decoder(InputFile(path.string(), InputFile::Logged::no), Channels::color)->layout().notes;
    } catch (const InputError&) {
        return {};
    }
}

Image read_image(const Path& path, Channels channels) {
    ImageFile file(path, channels);
    Image image(file.shape());
    file.visit({0, image.shape().height},
               [&](int y, const std::uint8_t* row) { std::memcpy(image.pixel(0, y), row, image.shape().row_bytes()); });
    return image;
}

}  // namespace mapbake
