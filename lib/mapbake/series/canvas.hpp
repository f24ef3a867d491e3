#pragma once

#include <optional>
#include <vector>

#include "mapbake/compute/device.hpp"
#include "mapbake/io/png_writer.hpp"
#include "mapbake/scene/scene.hpp"
#include "mapbake/scene/view.hpp"

namespace mapbake {

/// One view of a scene that changes. Only the blocks that a change can reach are drawn again, and only their bands are
/// compressed again. The scenes may differ in their palettes and their dynamic layers alone.
class Canvas {
public:
    /// With `keeps_changes`, it can also tell which pixels the last `draw` changed.
    Canvas(const Scene& scene, const View& view, Device& device, bool keeps_changes);

    void draw(const Scene& scene);

    void write_png(OutputFile& file, const PngOptions& options);

    /// The smallest rectangle around the pixels that changed, in rgba8, and where it lies. Its other pixels are
    /// transparent, unless the picture has transparency of its own. It lasts until the next `draw`.
    struct Patch {
        Picture picture;
        int left = 0;
        int top = 0;
    };
    [[nodiscard]] Patch changes() const;

private:
    /// A shape of ink, by its fingerprint.
    using ShapeBox = std::pair<std::uint64_t, Box>;

    void mark_dirty(const Box& box, int period);
    [[nodiscard]] std::vector<View> take_dirty();
    /// Gives the box of the pixels that changed, in the canvas.
    Box store(const View& part, int y, const Rows& rows);

    View view_;
    Device& device_;
    Image pixels_;
    /// Whether each pixel changed; empty unless asked for.
    std::vector<std::uint8_t> is_changed_;
    std::vector<Box> changed_boxes_;
    bool is_blank_ = true;
    std::vector<Box> province_boxes_;
    Palette palette_;
    std::vector<ShapeBox> shapes_;
    int blocks_across_;
    std::vector<bool> is_dirty_;
    /// Nothing for a band that has changed.
    std::vector<std::optional<EncodedBand>> bands_;
};

}  // namespace mapbake
