#include "mapbake/render/render.hpp"

#include <algorithm>
#include <optional>

#include "mapbake/core/numbers.hpp"
#include "mapbake/model/border_class.hpp"
#include "mapbake/raster/matte.hpp"
#include "mapbake/raster/shading.hpp"
#include "mapbake/render/fills.hpp"
#include "mapbake/render/ink_scanner.hpp"
#include "mapbake/render/tile_lists.hpp"

namespace mapbake {
namespace {

double reach_of(BorderClass border, const Style& style, double scale) {
    const bool is_shore = border == BorderClass::coast || border == BorderClass::lake;
    return line_reach(line_of(border, style), is_shore ? LinePlacement::on_water : LinePlacement::centred, 1 / scale);
}

double reach_of_lines(const Style& style, double scale) {
    double reach = 0;
    for (const BorderClass border : all_border_classes) reach = std::max(reach, reach_of(border, style, scale));
    return reach;
}

double reach_of_glows(const Style& style, double scale) {
    const double gradient = style.gradient.enabled ? style.gradient.start + style.gradient.width + 1 / scale : 0;
    return std::max(gradient, style.shallows.enabled ? style.shallows.width + 1 / scale : 0);
}

/// A country's gradient runs on over its own wasteland.
bool glows_between(const PaletteEntry& a, const PaletteEntry& b) {
    return a.region != b.region || (a.region == 0 && a.kind != b.kind) || is_water(a.kind) != is_water(b.kind);
}

/// What all threads share.
struct RenderPlan {
    RenderPlan(const Scene& shown, const Palette& colors, const View& part, Device& on)
        : scene(shown),
          palette(colors),
          view(part),
          device(on),
          fills(scene.borders, scene.arc_boxes, view, TileLists::band_rows, {.looks_left = true},
                [&](const Arc& arc) { return FillScanner::changes_surface(arc, colors); }) {
        for (const SceneLayer& layer : scene.layers(LayerLevel::land))
            land_layers.emplace_back(layer.ink, view, TileLists::band_rows, scene.period(layer));
        const Style& style = scene.style;
        const double glow_reach = reach_of_glows(style, view.scale) * view.scale;
        const double line_reach_of_all = reach_of_lines(style, view.scale) * view.scale;

        // Gradients are too gentle to show a coarser polygon.
        borders.emplace_back(scene.borders, scene.arc_boxes, view, TileLists::band_rows,
                             SegmentSource::Options{glow_reach, std::max(0.1, 0.06 * view.scale)}, [&](const Arc& arc) {
                                 return glow_reach > 0 && arc.is_border() &&
                                        glows_between(palette[arc.left], palette[arc.neighbour()]);
                             });
        const auto add_lines = [&](const auto& line_for) {
            borders.emplace_back(scene.borders, scene.arc_boxes, view, TileLists::band_rows,
                                 SegmentSource::Options{line_reach_of_all}, [&](const Arc& arc) {
                                     const std::optional<BorderClass> line =
                                         arc.is_border() ? line_for(class_of(arc, palette)) : std::nullopt;
                                     return line && reach_of(*line, style, view.scale) > 0;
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
                      .line_shift = distance_shift(line_reach_of_all),
                      .has_overlay = land_layers.empty() && scene.ground.layers.empty() ? 0 : 1};
        parameters.shading = shading_parameters(style, {.glow = units_in_pixel(parameters.glow_shift) * view.scale,
                                                        .line = units_in_pixel(parameters.line_shift) * view.scale,
                                                        .pixel = 1 / view.scale});
    }

    const Scene& scene;
    const Palette& palette;
    View view;
    Device& device;
    SegmentSource fills;
    std::vector<InkIndex> land_layers;
    /// In the kernel's order: region, country, province, shore.
    std::vector<SegmentSource> borders;
    kernels::RenderParameters parameters{};
};

class RenderPainter final : public Painter {
public:
    explicit RenderPainter(std::shared_ptr<const RenderPlan> plan)
        : plan_(std::move(plan)),
          p_(plan_->parameters),
          queue_(plan_->device.make_queue()),
          scanner_(plan_->scene.borders, plan_->palette, plan_->scene.style.stripes, plan_->view),
          ground_(plan_->scene.ground, plan_->view.scale, plan_->view.left, plan_->view.width),
          land_layers_(plan_->land_layers.begin(), plan_->land_layers.end()),
          lists_(*queue_, plan_->view),
          launch_rows_(plan_->device.launch_rows(TileLists::band_rows, kernels::TILE, p_.tiles.out_pitch)),
          plane_size_(static_cast<std::size_t>(p_.pitch) * launch_rows_),
          surfaces_(queue_->make_buffer(plane_size_ * (FillScanner::planes + 4 * p_.has_overlay))),
          out_(queue_->make_buffer(plane_size_ * 3)) {
        p_.plane_size = static_cast<int>(plane_size_);
        p_.tiles.across = lists_.tiles_across();
    }

    void paint(RowRange band, const RowSink& sink) override {
        plan_->fills.collect(band.first, segments_);
        scanner_.scan(band, segments_);
        for (InkScanner& layer : land_layers_) layer.scan(band);
        lists_.begin(band.first);
        const auto is_marked = [&](const Arc& arc) {
            const BorderClass border = class_of(arc, plan_->palette);
            return border == BorderClass::lake || border == BorderClass::sea;
        };
        for (const SegmentSource& source : plan_->borders) {
            source.collect(band.first, segments_);
            lists_.add_layer(segments_, source.reach(), is_marked);
        }
        Buffer* lists = lists_.finish();
        for (int top = band.first; top < band.end; top += launch_rows_) {
            p_.tiles.top = top;
            p_.tiles.rows = std::min(launch_rows_, band.end - top);
            for (int row = 0; row < p_.tiles.rows; ++row)
                paint_surfaces(top + row, surfaces_->write() + row * p_.pitch);
            queue_->run({"curves", "render"},
                        {plan_->device.vectors(p_.tiles.width), ceil_div<int>(p_.tiles.rows, kernels::TILE)},
                        {lists, surfaces_.get()}, {out_.get()}, p_);
            sink({out_->read(), static_cast<std::size_t>(p_.tiles.out_pitch), p_.tiles.rows});
        }
    }

private:
    void paint_surfaces(int y, std::uint8_t* row) {
        scanner_.paint(y, row, plane_size_);
        if (p_.has_overlay == 0) return;
        const std::uint8_t* water = row + (FillScanner::planes - 1) * plane_size_;
        const OverlayRow overlay{row + FillScanner::planes * plane_size_, plane_size_};
        overlay.clear(p_.tiles.width);
        ground_.paint(plan_->view.top + y, water, overlay);
        for (InkScanner& layer : land_layers_)
            layer.for_each_pixel(
                y, [&](int x, Rgb color, int weight) { overlay.add(x, color, blend(weight, 0, water[x])); });
    }

    std::shared_ptr<const RenderPlan> plan_;
    kernels::RenderParameters p_;
    std::unique_ptr<Queue> queue_;
    FillScanner scanner_;
    GroundPainter ground_;
    std::vector<InkScanner> land_layers_;
    TileLists lists_;
    int launch_rows_;
    std::size_t plane_size_;
    BufferPtr surfaces_;
    BufferPtr out_;
    std::vector<Segment> segments_;
};

}  // namespace

Picture render(const Scene& scene, const View& view, Device& device) {
    const auto draw = [&](const Palette& palette) {
        Picture picture{.shape = {view.width, view.height, PixelFormat::rgb8},
                        .band_rows = TileLists::band_rows,
                        .make_painter = [plan = std::make_shared<const RenderPlan>(scene, palette, view, device)] {
                            return std::make_unique<RenderPainter>(plan);
                        }};
        for (const SceneLayer& layer : scene.layers()) {
            if (layer.level != LayerLevel::land) picture = with_ink(picture, layer.ink, view, scene.period(layer));
        }
        return picture;
    };
    return scene.style.fill.transparent_sea ? with_transparent_sea(scene.palette, draw) : draw(scene.palette);
}

double shading_reach(const Style& style, double scale) {
    return std::max(reach_of_glows(style, scale), reach_of_lines(style, scale)) + 2 / scale;
}

}  // namespace mapbake
