#include "mapbake/render/render.hpp"

#include <algorithm>
#include <optional>

#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/raster/shading.hpp"
#include "mapbake/render/fills.hpp"
#include "mapbake/render/tile_lists.hpp"
#include "mapbake/vector/border_class.hpp"

namespace mapbake {
namespace {

/// What all threads share.
struct RenderPlan {
    RenderPlan(const Borders& traced, const Palette& colors, const Style& style, const View& shown, Device& on)
        : borders(traced),
          palette(colors),
          view(shown),
          device(on),
          fills(traced, shown, TileLists::band_rows, {.looks_left = true},
                [&](const Arc& arc) { return FillScanner::matters(arc, colors); }) {
        const double pixel = 1 / view.scale;
        const auto reach_of = [&](BorderClass border) {
            const bool is_shore = border == BorderClass::coast || border == BorderClass::lake;
            return line_reach(line_of(border, style), is_shore ? LinePlacement::on_water : LinePlacement::centred,
                              pixel) *
                   view.scale;
        };
        const double gradient = style.gradient.enabled ? style.gradient.start + style.gradient.width + pixel : 0;
        const double glow_reach =
            std::max(gradient, style.shallows.enabled ? style.shallows.width + pixel : 0) * view.scale;
        double line_reach_of_all = 0;
        for (const BorderClass border : all_border_classes)
            line_reach_of_all = std::max(line_reach_of_all, reach_of(border));

        // Gradients are too gentle to show a coarser polygon.
        layers.emplace_back(traced, shown, TileLists::band_rows,
                            SegmentSource::Options{glow_reach, std::max(0.1, 0.06 * view.scale)}, [&](const Arc& arc) {
                                return glow_reach > 0 && arc.is_border() &&
                                       palette[arc.left].region_label() != palette[arc.neighbour()].region_label();
                            });
        const auto add_lines = [&](const auto& line_for) {
            layers.emplace_back(traced, shown, TileLists::band_rows, SegmentSource::Options{line_reach_of_all},
                                [&](const Arc& arc) {
                                    const std::optional<BorderClass> line =
                                        arc.is_border() ? line_for(class_of(arc, palette)) : std::nullopt;
                                    return line && reach_of(*line) > 0;
                                });
        };
        using enum BorderClass;
        add_lines([](BorderClass border) { return border == country ? std::optional(country) : std::nullopt; });
        add_lines([](BorderClass border) {
            return border == coast || border == lake ? std::nullopt : std::optional(border == sea ? sea : province);
        });
        add_lines([](BorderClass border) {
            return border == coast || border == lake ? std::optional(border) : std::nullopt;
        });

        const int pitch = round_up(view.width, max_lanes) + max_lanes;
        parameters = {.tiles = {.width = view.width, .out_pitch = 3 * pitch},
                      .pitch = pitch,
                      .glow_shift = distance_shift(glow_reach),
                      .line_shift = distance_shift(line_reach_of_all)};
        parameters.shading = shading_parameters(style, {.glow = units_in_pixel(parameters.glow_shift) * view.scale,
                                                        .line = units_in_pixel(parameters.line_shift) * view.scale,
                                                        .pixel = pixel});
    }

    const Borders& borders;
    const Palette& palette;
    View view;
    Device& device;
    SegmentSource fills;
    /// In the kernel's order: region, country, province, shore.
    std::vector<SegmentSource> layers;
    kernels::RenderParameters parameters{};
};

class RenderPainter final : public Painter {
public:
    explicit RenderPainter(std::shared_ptr<const RenderPlan> plan)
        : plan_(std::move(plan)),
          p_(plan_->parameters),
          queue_(plan_->device.make_queue()),
          scanner_(plan_->borders, plan_->palette, plan_->view),
          lists_(*queue_, plan_->view),
          plane_size_(static_cast<std::size_t>(p_.pitch) * kernels::TILE),
          surfaces_(queue_->make_buffer(plane_size_ * SurfaceValues().size())),
          out_(queue_->make_buffer(plane_size_ * 3)) {
        p_.tiles.across = lists_.tiles_across();
    }

    void paint(RowRange band, const RowSink& sink) override {
        plan_->fills.collect(band.first, segments_);
        scanner_.scan(band, segments_);
        lists_.begin(band.first);
        const auto is_marked = [&](const Arc& arc) {
            const BorderClass border = class_of(arc, plan_->palette);
            return border == BorderClass::lake || border == BorderClass::sea;
        };
        for (const SegmentSource& layer : plan_->layers) {
            layer.collect(band.first, segments_);
            lists_.add_layer(segments_, layer.reach(), is_marked);
        }
        Buffer* lists = lists_.finish();
        for (int top = band.first; top < band.end; top += kernels::TILE) {
            p_.tiles.top = top;
            p_.tiles.rows = std::min<int>(kernels::TILE, band.end - top);
            for (int row = 0; row < p_.tiles.rows; ++row)
                scanner_.paint(top + row, surfaces_->write() + row * p_.pitch, plane_size_);
            queue_->run({"curves", "render"}, {plan_->device.vectors(p_.tiles.width)}, {lists, surfaces_.get()},
                        {out_.get()}, p_);
            sink({out_->read(), static_cast<std::size_t>(p_.tiles.out_pitch), p_.tiles.rows});
        }
    }

private:
    std::shared_ptr<const RenderPlan> plan_;
    kernels::RenderParameters p_;
    std::unique_ptr<Queue> queue_;
    FillScanner scanner_;
    TileLists lists_;
    std::size_t plane_size_;
    BufferPtr surfaces_;
    BufferPtr out_;
    std::vector<Segment> segments_;
};

}  // namespace

Picture render(const Borders& borders, const Palette& palette, const Style& style, const View& view, Device& device) {
    return {.shape = {view.width, view.height, PixelFormat::rgb8},
            .band_rows = TileLists::band_rows,
            .make_painter = [plan = std::make_shared<const RenderPlan>(borders, palette, style, view, device)] {
                return std::make_unique<RenderPainter>(plan);
            }};
}

double render_gpu_saving(const View& view) {
    return 1e-9 * view.width * view.height / thread_count();
}

}  // namespace mapbake
