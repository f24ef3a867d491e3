#include "mapbake/render/curve_field.hpp"

#include "mapbake/core/numbers.hpp"
#include "mapbake/render/tile_lists.hpp"

namespace mapbake {
namespace {

class CurveFieldPainter final : public Painter {
public:
    CurveFieldPainter(std::shared_ptr<const SegmentSource> source, const View& view, const FieldOptions& options,
                      Device& device)
        : source_(std::move(source)),
          device_(device),
          launch_rows_(device.launch_rows(TileLists::band_rows, kernels::TILE, view.width)),
          queue_(device.make_queue()),
          lists_(*queue_, view) {
        const int value_bytes = static_cast<int>(options.format);
        const int shift = distance_shift(source_->reach());
        const int limit = std::max(static_cast<int>(std::lround(source_->reach() * units_in_pixel(shift))), 1);
        p_ = {.tiles = {.width = view.width,
                        .across = lists_.tiles_across(),
                        .out_pitch = round_up(view.width, max_lanes) * value_bytes},
              .shift = shift,
              .limit = limit,
              .factor = (options.top_value() * 32768 + limit / 2) / limit,
              .value_bytes = value_bytes};
        out_ = queue_->make_buffer(static_cast<std::size_t>(p_.tiles.out_pitch) * launch_rows_);
    }

    void paint(RowRange band, const RowSink& sink) override {
        source_->collect(band.first, segments_);
        lists_.begin(band.first);
        lists_.add_layer(segments_, source_->reach());
        Buffer* lists = lists_.finish();
        for (int top = band.first; top < band.end; top += launch_rows_) {
            p_.tiles.top = top;
            p_.tiles.rows = std::min(launch_rows_, band.end - top);
            queue_->run({"curves", "curve_field"},
                        {device_.wide_vectors(p_.tiles.width), ceil_div<int>(p_.tiles.rows, kernels::TILE)}, {lists},
                        {out_.get()}, p_);
            sink({out_->read(), static_cast<std::size_t>(p_.tiles.out_pitch), p_.tiles.rows});
        }
    }

private:
    std::shared_ptr<const SegmentSource> source_;
    Device& device_;
    int launch_rows_;
    std::unique_ptr<Queue> queue_;
    TileLists lists_;
    kernels::CurveFieldParameters p_{};
    BufferPtr out_;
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
