#include "mapbake/raster/upscale.hpp"

#include <fmt/core.h>

#include <array>
#include <cstring>

#include "mapbake/compute/parameters.hpp"
#include "mapbake/core/error.hpp"
#include "mapbake/core/numbers.hpp"

namespace mapbake {
namespace {

constexpr int source_band_rows = 64;
constexpr int upscale_halo = kernels::UPSCALE_HALO;
constexpr int upscale_margin = kernels::UPSCALE_MARGIN;

class UpscalePainter final : public Painter {
public:
    UpscalePainter(RowSource& source, const UpscaleOptions& options, Device& device)
        : source_(source), device_(device), queue_(device.make_queue()) {
        const ImageShape shape = source.shape();
        const int pitch = round_up(shape.width, max_lanes) + 2 * upscale_margin;
        p_ = {.width = shape.width,
              .pitch = pitch,
              .plane_size = pitch * (std::min(source_band_rows, shape.height) + 2 * upscale_halo + 1),
              .channels = shape.pixel_bytes(),
              .scale = options.scale,
              .keeps_ids = static_cast<int>(options.keeps_ids),
              .out_pitch = round_up(shape.width * options.scale, max_lanes) * shape.pixel_bytes()};
        const std::size_t plane = p_.plane_size;
        const std::size_t enlarged_row = static_cast<std::size_t>(p_.out_pitch) * p_.scale;
        strip_rows_ = device.launch_rows(source_band_rows, rows_in(256U << 10U, enlarged_row), enlarged_row);
        pixels_ = queue_->make_buffer(plane * p_.channels);
        planes_ = queue_->make_buffer(plane * p_.channels);
        corners_ = queue_->make_buffer(plane);
        steps_ = queue_->make_buffer(plane);
        leans_ = queue_->make_buffer(plane * 6);
        out_ = queue_->make_buffer(enlarged_row * strip_rows_);
        std::array<std::uint8_t, 16> reciprocals{};
        for (std::size_t n = 1; n < reciprocals.size(); ++n) reciprocals.at(n) = static_cast<std::uint8_t>(128 / n);
        reciprocals_ = queue_->upload<std::uint8_t>(reciprocals);
    }

    void paint(RowRange band, const RowSink& sink) override {
        const RowRange rows{band.first / p_.scale, band.end / p_.scale};
        p_.rows = rows.count() + 2 * upscale_halo + 1;
        load({rows.first - upscale_halo, rows.first - upscale_halo + p_.rows});
        const int columns = device_.vectors(p_.pitch);
        queue_->run({"upscale", "upscale_split"}, {columns, p_.rows}, {pixels_.get()}, {planes_.get()}, p_);
        queue_->run({"upscale", "upscale_corners"}, {columns, p_.rows - 6}, {planes_.get()}, {corners_.get()}, p_);
        queue_->run({"upscale", "upscale_steps"}, {columns, p_.rows - 10}, {corners_.get()}, {steps_.get()}, p_);
        queue_->run({"upscale", "upscale_leans"}, {device_.vectors(p_.width + 1), rows.count() + 1},
                    {steps_.get(), reciprocals_.get()}, {leans_.get()}, p_);
        for (int done = 0; done < rows.count(); done += strip_rows_) {
            const int count = std::min(strip_rows_, rows.count() - done);
            p_.first_row = upscale_halo + done;
            queue_->run({"upscale", "upscale_fill"}, {device_.vectors(p_.width * p_.scale), count},
                        {planes_.get(), leans_.get()}, {out_.get()}, p_);
            sink({out_->read(), static_cast<std::size_t>(p_.out_pitch), count * p_.scale});
        }
    }

private:
    /// Beyond the picture, its outermost pixels repeat.
    void load(RowRange rows) {
        const std::size_t pixel = p_.channels;
        const std::size_t pitch = pixel * p_.pitch;
        const int height = source_.shape().height;
        std::uint8_t* pixels = pixels_->write();
        const auto row_at = [&](int y) { return pixels + pitch * (y - rows.first); };
        source_.visit({std::max(rows.first, 0), std::min(rows.end, height)}, [&](int y, const std::uint8_t* row) {
            std::uint8_t* to = row_at(y);
            std::memcpy(to + pixel * upscale_margin, row, pixel * p_.width);
            for (std::size_t at = pixel * upscale_margin; at-- > 0;) to[at] = to[at + pixel];
            for (std::size_t at = pixel * (upscale_margin + p_.width); at < pitch; ++at) to[at] = to[at - pixel];
        });
        for (int y = rows.first; y < rows.end; ++y) {
            if (y < 0 || y >= height) std::memcpy(row_at(y), row_at(std::clamp(y, 0, height - 1)), pitch);
        }
    }

    RowSource& source_;
    Device& device_;
    kernels::UpscaleParameters p_{};
    int strip_rows_ = 1;
    std::unique_ptr<Queue> queue_;
    BufferPtr pixels_;
    BufferPtr planes_;
    BufferPtr corners_;
    BufferPtr steps_;
    BufferPtr leans_;
    BufferPtr reciprocals_;
    BufferPtr out_;
};

}  // namespace

Picture upscale(RowSource& source, const UpscaleOptions& options, Device& device) {
    const ImageShape shape = source.shape();
    if (options.scale < 2 || options.scale > UpscaleOptions::max_scale) {
        throw UsageError(fmt::format("the scale must be a whole number from 2 to {}", UpscaleOptions::max_scale));
    }
    if (shape.format != PixelFormat::rgb8 && shape.format != PixelFormat::rgba8)
        throw UsageError("only RGB and RGBA images can be enlarged");
    const ImageShape enlarged{shape.width * options.scale, shape.height * options.scale, shape.format};
    check_output_size(enlarged.width, enlarged.height);
    return {.shape = enlarged,
            .band_rows = source_band_rows * options.scale,
            .make_painter = [&source, options,
                             &device] { return std::make_unique<UpscalePainter>(source, options, device); },
            .done_above = [&source, options](int y) { source.release_above(y / options.scale - upscale_halo); }};
}

}  // namespace mapbake
