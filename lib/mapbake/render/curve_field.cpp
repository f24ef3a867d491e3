#include "mapbake/render/curve_field.hpp"

#include "mapbake/core/numbers.hpp"
#include "mapbake/render/tile_painter.hpp"

namespace mapbake {
namespace {

class CurveFieldPainter final : public TilePainter {
public:
    CurveFieldPainter(std::shared_ptr<const SegmentSource> source, const View& view, const FieldOptions& options,
                      Device& device)
        : TilePainter(device, view, round_up(view.width, max_lanes) * static_cast<int>(options.format)),
          source_(std::move(source)),
          device_(device) {
        const int shift = distance_shift(source_->reach());
        const int limit = std::max(static_cast<int>(std::lround(source_->reach() * units_in_pixel(shift))), 1);
        p_ = {.shift = shift,
              .limit = limit,
              .factor = (options.top_value() * 32768 + limit / 2) / limit,
              .value_bytes = static_cast<int>(options.format)};
    }

private:
    void prepare(RowRange band, TileLists& lists) override {
        source_->collect(band.first, segments_);
        lists.add_layer(segments_, source_->reach());
    }

    void launch(const kernels::TileParameters& tiles, int strips, Buffer& lists, Buffer& out) override {
        p_.tiles = tiles;
        queue().run({"curves", "curve_field"}, {device_.wide_vectors(tiles.width), strips}, {&lists}, {&out}, p_);
    }

    std::shared_ptr<const SegmentSource> source_;
    Device& device_;
    kernels::CurveFieldParameters p_{};
    std::vector<Segment> segments_;
};

}  // namespace

Picture curve_field(const Borders& borders, const std::function<std::uint32_t(std::uint32_t)>& label_of,
                    const View& view, const FieldOptions& options, Device& device) {
    const auto is_wanted = [&](const Arc& arc) {
        return arc.is_border() && label_of(arc.left) != label_of(arc.neighbour());
    };
    const auto source = std::make_shared<const SegmentSource>(
        borders, ArcBoxes(borders), view, TileLists::band_rows,
        SegmentSource::Options{options.radius * view.scale, 0.05 * std::min(view.scale, 2.0)}, is_wanted);
    return {.shape = {view.width, view.height, options.format},
            .band_rows = TileLists::band_rows,
            .make_painter = [source, view, options, &device] {
                return std::make_unique<CurveFieldPainter>(source, view, options, device);
            }};
}

}  // namespace mapbake
