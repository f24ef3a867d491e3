#include "mapbake/core/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "mapbake/core/error.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"

namespace mapbake {
namespace {

class RowPainter final : public Painter {
public:
    RowPainter(std::size_t row_bytes, std::function<void(int, std::uint8_t*)> fill)
        : fill_(std::move(fill)), row_(row_bytes + 64) {}

    void paint(RowRange band, const RowSink& sink) override {
        for (int y = band.first; y < band.end; ++y) {
            fill_(y, row_.data());
            sink({row_.data(), row_.size(), 1});
        }
    }

private:
    std::function<void(int, std::uint8_t*)> fill_;
    std::vector<std::uint8_t> row_;
};

}  // namespace

int Picture::band_count() const {
    return ceil_div(shape.height, band_rows);
}

RowRange Picture::band(int index) const {
    return {index * band_rows, std::min((index + 1) * band_rows, shape.height)};
}

void paint_bands(const Picture& picture,
                 const std::function<void(int, int, const std::function<void(const RowSink&)>&)>& use,
                 const std::function<void(int)>& finish) {
    std::vector<std::unique_ptr<Painter>> painters(thread_count());
    parallel_for_in_order(
        picture.band_count(),
        [&](int band, int worker) {
            auto& painter = painters[worker];
            if (!painter) painter = picture.make_painter();
            use(band, worker, [&](const RowSink& sink) { painter->paint(picture.band(band), sink); });
        },
        [&](int band) {
            if (finish) finish(band);
            if (picture.done_above) picture.done_above(picture.band(band).end);
        });
}

Image to_image(const Picture& picture) {
    Image image(picture.shape);
    paint_into(image, picture);
    return image;
}

void paint_into(Image& image, const Picture& picture) {
    const auto copy_band = [&](int band, int /*worker*/, const auto& paint) {
        int y = picture.band(band).first;
        paint([&](const Rows& rows) {
            for (int i = 0; i < rows.count; ++i)
                std::memcpy(image.pixel(0, y++), rows.row(i), picture.shape.row_bytes());
        });
    };
    paint_bands(picture, copy_band, nullptr);
}

Picture picture_by_rows(ImageShape shape, std::function<void(int, std::uint8_t*)> fill) {
    return {.shape = shape,
            .band_rows = rows_in(std::size_t{1} << 20U, shape.row_bytes()),
            .make_painter = [shape, fill = std::move(fill)] {
                return std::make_unique<RowPainter>(shape.row_bytes(), fill);
            }};
}

Picture to_picture(const Image& image) {
    return picture_by_rows(image.shape(), [&image](int y, std::uint8_t* row) {
        std::memcpy(row, image.pixel(0, y), image.shape().row_bytes());
    });
}

void check_output_size(double width, double height) {
    if (std::max(width, height) > limits::output_side || width * height > static_cast<double>(limits::output_pixels)) {
        throw UsageError(
            fmt::format("the picture would be {:.0f}x{:.0f} pixels; the limits are {} a side and {} in all", width,
                        height, limits::output_side, limits::output_pixels));
    }
}

int rows_in(std::size_t bytes, std::size_t row_bytes) {
    return static_cast<int>(std::max<std::size_t>(bytes / row_bytes, 1));
}

}  // namespace mapbake
