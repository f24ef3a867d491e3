#include "mapbake/raster/matte.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace mapbake {
namespace {

struct MattePlan {
    std::array<Palette, 2> palettes;
    std::array<Picture, 2> pictures;
};

class MattePainter final : public Painter {
public:
    explicit MattePainter(std::shared_ptr<const MattePlan> plan)
        : plan_(std::move(plan)),
          on_black_(plan_->pictures[0].make_painter()),
          on_white_(plan_->pictures[1].make_painter()),
          width_(plan_->pictures[0].shape.width) {}

    void paint(RowRange band, const RowSink& sink) override {
        pixels_.resize(4 * width_ * band.count());
        const auto for_each_pixel = [&](Painter& painter, const auto& visit) {
            std::uint8_t* out = pixels_.data();
            painter.paint(band, [&](const Rows& rows) {
                for (int i = 0; i < rows.count; ++i, out += 4 * width_) {
                    const std::uint8_t* in = rows.row(i);
                    for (std::size_t x = 0; x < width_; ++x) visit(in + 3 * x, out + 4 * x);
                }
            });
        };
        for_each_pixel(*on_black_, [](const std::uint8_t* in, std::uint8_t* out) { std::memcpy(out, in, 3); });
        for_each_pixel(*on_white_, [](const std::uint8_t* in, std::uint8_t* out) {
            out[3] = static_cast<std::uint8_t>(std::clamp(255 - (in[1] - out[1]), 0, 255));
            divide_by_alpha(out);
        });
        sink({pixels_.data(), 4 * width_, band.count()});
    }

private:
    std::shared_ptr<const MattePlan> plan_;
    std::unique_ptr<Painter> on_black_;
    std::unique_ptr<Painter> on_white_;
    std::size_t width_;
    std::vector<std::uint8_t> pixels_;
};

}  // namespace

Picture with_transparent_sea(const Palette& palette, const std::function<Picture(const Palette&)>& draw) {
    const auto plan = std::make_shared<MattePlan>(MattePlan{.palettes = {palette, palette}});
    for (const std::size_t pass : {0, 1}) {
        for (PaletteEntry& entry : plan->palettes.at(pass)) {
            if (entry.kind == Kind::sea) entry.color = pass == 0 ? Rgb() : Rgb{255, 255, 255};
        }
        plan->pictures.at(pass) = draw(plan->palettes.at(pass));
    }
    Picture picture = plan->pictures[0];
    picture.shape.format = PixelFormat::rgba8;
    picture.make_painter = [plan] { return std::make_unique<MattePainter>(plan); };
    return picture;
}

}  // namespace mapbake
