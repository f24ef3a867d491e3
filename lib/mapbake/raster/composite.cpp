#include "mapbake/raster/composite.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "mapbake/core/numbers.hpp"
#include "mapbake/raster/edge_plane.hpp"
#include "mapbake/raster/matte.hpp"
#include "mapbake/raster/shading.hpp"
#include "mapbake/raster/short_ids.hpp"
#include "mapbake/raster/stripes.hpp"

namespace mapbake {
namespace {

constexpr int composite_band_rows = 128;
constexpr int composite_margin = 64;

/// The kernel widens a value to 15 bits, shifts it, and multiplies it by a fraction.
kernels::FieldScale field_scale(const FieldSource& field) {
    const int value_bytes = field.rows.shape().pixel_bytes();
    double factor = 64.0 * field.radius / (value_bytes == 1 ? 255 << 7 : 32767);
    int shift = 0;
    for (; factor > 0.999; factor /= 2) ++shift;
    return {value_bytes, kernels::FAR_AWAY >> shift, shift, static_cast<int>(std::lround(factor * 32768)),
            field.is_to_curves ? 0 : 32};
}

kernels::CompositeParameters make_parameters(const CompositeInputs& inputs, const Style& style) {
    const int padded_width = round_up(inputs.lookup.width(), max_lanes);
    const auto [country, province, shore] = wide_line_squares(style);
    kernels::CompositeParameters p{
        .width = inputs.lookup.width(),
        .margin = composite_margin,
        .pitch = padded_width + 2 * composite_margin,
        .out_pitch = 3 * padded_width,
        .region_scale = field_scale(inputs.region_field),
        .province_scale = field_scale(inputs.province_field),
        .country_reach = country,
        .province_reach = province,
        .shore_reach = shore,
        .has_overlay = inputs.ground.layers.empty() ? 0 : 1,
        .shading = shading_parameters(
            style, {.farthest = std::min(inputs.region_field.radius - 0.5, 2 * Style::widest_glow)})};
    p.halo = static_cast<int>(std::sqrt(std::max({p.country_reach, p.province_reach, p.shore_reach, 1})));
    return p;
}

class CompositePainter final : public Painter {
public:
    CompositePainter(const CompositeInputs& inputs, const ShortIds& short_ids, const Palette& palette,
                     const Style& style, Device& device)
        : inputs_(inputs),
          short_ids_(short_ids),
          palette_(palette),
          stripes_(style.stripes, 1, 0, inputs.lookup.width(), inputs.lookup.height()),
          ground_(inputs.ground, 1, 0, inputs.lookup.width()),
          device_(device),
          p_(make_parameters(inputs, style)),
          layout_{p_.width, p_.margin, p_.pitch},
          strip_rows_(device.launch_rows(composite_band_rows, p_.halo > 2 ? 64 : 16, p_.out_pitch)),
          queue_(device.make_queue()) {
        p_.plane_size = p_.pitch * (strip_rows_ + 2 * p_.halo);
        const std::size_t field_size = static_cast<std::size_t>(p_.pitch) * (strip_rows_ + 2);
        planes_ = queue_->make_buffer(std::size_t{4} * (1 + p_.has_overlay) * p_.plane_size);
        labels_ = queue_->make_buffer(2 * sizeof(std::uint16_t) * p_.plane_size);
        region_field_ = queue_->make_buffer(field_size * p_.region_scale.value_bytes);
        province_field_ = queue_->make_buffer(p_.province_reach > 0 ? field_size * p_.province_scale.value_bytes : 0);
        out_ = queue_->make_buffer(static_cast<std::size_t>(p_.out_pitch) * strip_rows_);
    }

    void paint(RowRange band, const RowSink& sink) override {
        for (int first = band.first; first < band.end; first += strip_rows_) {
            const RowRange rows{first, std::min(first + strip_rows_, band.end)};
            for (int i = 0; i < rows.count() + 2 * p_.halo; ++i) paint_provinces(clamp_row(first - p_.halo + i), i);
            load_field(inputs_.region_field.rows, rows, *region_field_);
            if (p_.province_reach > 0) load_field(inputs_.province_field.rows, rows, *province_field_);
            queue_->run({"composite", "composite"}, {device_.vectors(p_.width), rows.count()},
                        {planes_.get(), labels_.get(), region_field_.get(), province_field_.get()}, {out_.get()}, p_);
            sink({out_->read(), static_cast<std::size_t>(p_.out_pitch), rows.count()});
        }
    }

private:
    [[nodiscard]] int clamp_row(int y) const { return std::clamp(y, 0, inputs_.lookup.height() - 1); }

    void paint_provinces(int y, int row) {
        const std::ptrdiff_t plane = p_.plane_size;
        const std::ptrdiff_t origin = static_cast<std::ptrdiff_t>(row) * p_.pitch;
        std::uint8_t* red = planes_->write() + origin;
        std::uint8_t* surface = red + 3 * plane;
        auto* region = labels_->write<std::uint16_t>() + origin;
        std::uint16_t* province = region + plane;
        int start = composite_margin;
        for (const Run& run : inputs_.lookup.row(y)) {
            const PaletteEntry entry = palette_[run.value];
            const int end = composite_margin + run.end;
            const int bits = (is_water(entry.kind) ? kernels::SURFACE_WATER : 0) |
                             (entry.kind == Kind::lake ? kernels::SURFACE_LAKE : 0) |
                             (entry.kind == Kind::wasteland ? kernels::SURFACE_WASTELAND : 0);
            const std::uint16_t short_id = short_ids_.of(run.value);
            for (int x = start; x < end; x += max_lanes) {
                std::fill_n(red + x, max_lanes, entry.color.r);
                std::fill_n(red + plane + x, max_lanes, entry.color.g);
                std::fill_n(red + 2 * plane + x, max_lanes, entry.color.b);
                std::fill_n(surface + x, max_lanes, static_cast<std::uint8_t>(bits));
                std::fill_n(region + x, max_lanes, entry.region);
                std::fill_n(province + x, max_lanes, short_id);
            }
            if (entry.stripes) {
                std::uint8_t* channel = red + composite_margin;
                for (const int value : {entry.stripes->r, entry.stripes->g, entry.stripes->b})
                    stripes_.paint(std::exchange(channel, channel + plane), y, start - composite_margin, run.end,
                                   value);
            }
            start = end;
        }
        if (p_.has_overlay != 0) paint_ground(y, surface + composite_margin);
        layout_.fill_margins(surface, inputs_.wrap);
        layout_.fill_margins(region, inputs_.wrap);
        layout_.fill_margins(province, inputs_.wrap);
    }

    /// The overlay's planes follow that of `surface`.
    void paint_ground(int y, std::uint8_t* surface) {
        water_.resize(p_.width);
        std::transform(surface, surface + p_.width, water_.begin(),
                       [](int bits) { return (bits & kernels::SURFACE_WATER) * 255; });
        const OverlayRow overlay{surface + p_.plane_size, static_cast<std::size_t>(p_.plane_size)};
        overlay.clear(p_.width);
        ground_.paint(y, water_.data(), overlay);
    }

    void load_field(RowSource& field, RowRange rows, Buffer& buffer) const {
        const std::size_t value_bytes = field.shape().pixel_bytes();
        const auto store = [&](int y, const std::uint8_t* values) {
            std::uint8_t* row = buffer.write() + value_bytes * p_.pitch * (y - rows.first + 1);
            std::memcpy(row + value_bytes * composite_margin, values, value_bytes * p_.width);
            value_bytes == 1 ? layout_.fill_margins(row, inputs_.wrap)
                             : layout_.fill_margins(reinterpret_cast<std::uint16_t*>(row), inputs_.wrap);
        };
        field.visit({clamp_row(rows.first - 1), clamp_row(rows.end) + 1}, [&](int y, const std::uint8_t* values) {
            store(y, values);
            if (y == 0 && rows.first == 0) store(-1, values);
            if (y + 1 == rows.end && rows.end == field.shape().height) store(rows.end, values);
        });
    }

    const CompositeInputs& inputs_;
    const ShortIds& short_ids_;
    const Palette& palette_;
    StripePattern stripes_;
    GroundPainter ground_;
    std::vector<std::uint8_t> water_;
    Device& device_;
    kernels::CompositeParameters p_;
    PaddedRow layout_;
    int strip_rows_;
    std::unique_ptr<Queue> queue_;
    BufferPtr planes_;
    BufferPtr labels_;
    BufferPtr region_field_;
    BufferPtr province_field_;
    BufferPtr out_;
};

}  // namespace

Picture composite(CompositeInputs inputs, const Style& style, Device& device) {
    const auto kept = std::make_shared<const CompositeInputs>(std::move(inputs));
    const auto short_ids = std::make_shared<const ShortIds>(kept->lookup, kept->palette.size(), kept->wrap);
    const auto draw = [&](const Palette& palette) {
        return Picture{.shape = {kept->lookup.width(), kept->lookup.height(), PixelFormat::rgb8},
                       .band_rows = composite_band_rows,
                       .make_painter =
                           [kept, short_ids, &palette, style, &device] {
                               return std::make_unique<CompositePainter>(*kept, *short_ids, palette, style, device);
                           },
                       .done_above =
                           [kept](int y) {
                               kept->region_field.rows.release_above(y - 1);
                               kept->province_field.rows.release_above(y - 1);
                           }};
    };
    return style.fill.transparent_sea ? with_transparent_sea(kept->palette, draw) : draw(kept->palette);
}

}  // namespace mapbake
