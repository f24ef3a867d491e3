#include "mapbake/render/render.hpp"

#include <algorithm>

#include "mapbake/core/numbers.hpp"
#include "mapbake/model/border_class.hpp"
#include "mapbake/raster/matte.hpp"
#include "mapbake/raster/shading.hpp"
#include "mapbake/render/fills.hpp"
#include "mapbake/render/ink_scanner.hpp"
#include "mapbake/render/tile_painter.hpp"

namespace mapbake {
namespace {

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
        const double pixel = 1 / view.scale;
        const double reach_of_glows = glow_reach(style, pixel) * view.scale;
        const double reach_of_lines = std::ranges::max(line_reaches(style, pixel)) * view.scale;

        // Gradients are too gentle to show a coarser polygon.
        borders.emplace_back(
            scene.borders, scene.arc_boxes, view, TileLists::band_rows,
            SegmentSource::Options{reach_of_glows, std::max(0.1, 0.06 * view.scale)},
            [&](const Arc& arc) { return reach_of_glows > 0 && arc.is_border() && casts_glow(arc, palette); });
        const auto add_lines = [&](std::initializer_list<BorderClass> lines) {
            const auto is_wanted = [&](const Arc& arc) {
                return arc.is_border() && std::ranges::any_of(lines, [&](BorderClass line) {
                           return runs_along(line, class_of(arc, palette)) && line_reach(line, style, pixel) > 0;
                       });
            };
            borders.emplace_back(scene.borders, scene.arc_boxes, view, TileLists::band_rows,
                                 SegmentSource::Options{reach_of_lines}, is_wanted);
        };
        add_lines({BorderClass::country});
        add_lines({BorderClass::province, BorderClass::sea});
        add_lines({BorderClass::coast, BorderClass::lake});

        const int pitch = round_up(view.width, max_lanes) + max_lanes;
        parameters = {.pitch = pitch,
                      .glow_shift = distance_shift(reach_of_glows),
                      .line_shift = distance_shift(reach_of_lines),
                      .has_overlay = land_layers.empty() && scene.ground.layers.empty() ? 0 : 1};
        parameters.shading = shading_parameters(style, {.glow = units_in_pixel(parameters.glow_shift) * view.scale,
                                                        .line = units_in_pixel(parameters.line_shift) * view.scale,
                                                        .pixel = pixel});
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

class RenderPainter final : public TilePainter {
public:
    explicit RenderPainter(std::shared_ptr<const RenderPlan> plan)
        : TilePainter(plan->device, plan->view, 3 * plan->parameters.pitch),
          plan_(std::move(plan)),
          p_(plan_->parameters),
          scanner_(plan_->scene.borders, plan_->palette, plan_->scene.style.stripes, plan_->view),
          ground_(plan_->scene.ground, plan_->view.scale, plan_->view.left, plan_->view.width),
          land_layers_(plan_->land_layers.begin(), plan_->land_layers.end()),
          plane_size_(static_cast<std::size_t>(p_.pitch) * launch_rows()),
          surfaces_(queue().make_buffer(plane_size_ * (FillScanner::planes + 4 * p_.has_overlay))) {
        p_.plane_size = static_cast<int>(plane_size_);
    }

private:
    void prepare(RowRange band, TileLists& lists) override {
        plan_->fills.collect(band.first, segments_);
        scanner_.scan(band, segments_);
        for (InkScanner& layer : land_layers_) layer.scan(band);
        const auto is_marked = [&](const Arc& arc) {
            const BorderClass border = class_of(arc, plan_->palette);
            return border == BorderClass::lake || border == BorderClass::sea;
        };
        for (const SegmentSource& source : plan_->borders) {
            source.collect(band.first, segments_);
            lists.add_layer(segments_, source.reach(), is_marked);
        }
    }

    void launch(const kernels::TileParameters& tiles, int strips, Buffer& lists, Buffer& out) override {
        p_.tiles = tiles;
        for (int row = 0; row < tiles.rows; ++row) paint_surfaces(tiles.top + row, surfaces_->write() + row * p_.pitch);
        queue().run({"curves", "render"}, {plan_->device.vectors(tiles.width), strips}, {&lists, surfaces_.get()},
                    {&out}, p_);
    }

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
    FillScanner scanner_;
    GroundPainter ground_;
    std::vector<InkScanner> land_layers_;
    std::size_t plane_size_;
    BufferPtr surfaces_;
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

}  // namespace mapbake
