#include "mapbake/raster/region_field.hpp"

#include <fmt/core.h>

#include <cstring>

#include "mapbake/compute/host_device.hpp"
#include "mapbake/core/error.hpp"

namespace mapbake {
namespace {

/// More parts than this join their nearest box, which bounds the work for a province that is sprinkled everywhere.
constexpr std::size_t most_boxes = 8;

/// `row` is one run, and comes in reading order.
void add_to_boxes(std::vector<Window>& boxes, const Window& row, int radius) {
    const auto gap = [&](const Window& box) {
        return std::max({box.left - row.right, row.left - box.right, row.top - box.bottom});
    };
    const auto nearest = std::ranges::min_element(boxes, {}, gap);
    if (nearest == boxes.end() || (gap(*nearest) > 4 * radius && boxes.size() < most_boxes)) {
        boxes.push_back(row);
    } else {
        *nearest = {std::min(nearest->left, row.left), nearest->top, std::max(nearest->right, row.right), row.bottom};
    }
}

}  // namespace

RegionField::RegionField(const RunImage& lookup, Palette palette, const FieldOptions& options)
    : lookup_(lookup), palette_(std::move(palette)), options_(options), boxes_(palette_.size()) {
    if (options.method != FieldMethod::exact) throw UsageError("only an exact field can be updated in part");
    image_ = to_image(distance_field(region_labels(lookup, palette_), options, host_device()));
    lookup.for_each_run([&](int y, int start, const Run& run) {
        add_to_boxes(boxes_[run.value], {start, y, run.end, y + 1}, options.radius);
    });
}

std::vector<Window> RegionField::change(std::uint32_t id, const PaletteEntry& entry) {
    if (id >= palette_.size()) throw UsageError(fmt::format("the palette has no province {}", id));
    std::vector<Window> redone;
    const PaletteEntry old = std::exchange(palette_[id], entry);
    if (old.glow_label() == entry.glow_label()) return redone;
    for (const Window& box : boxes_[id]) redo(within_radius(box), redone);
    return redone;
}

Window RegionField::within_radius(const Window& window) const {
    const Window grown = window.grown(options_.radius, lookup_.width(), lookup_.height(), options_.wrap);
    return grown.width() < lookup_.width() ? grown : Window{0, grown.top, lookup_.width(), grown.bottom};
}

void RegionField::redo(const Window& area, std::vector<Window>& redone) {
    // A picture's edge is no border, so a window gives the whole map's values wherever its edge is out of reach.
    const Window seen = within_radius(area);
    const RunImage labels = crop(lookup_, seen, [&](std::uint32_t id) { return palette_[id].glow_label(); });
    FieldOptions options = options_;
    options.wrap = options_.wrap && seen.width() == lookup_.width();
    const Image field = to_image(distance_field(labels, options, host_device()));
    const std::size_t value_bytes = field.shape().pixel_bytes();
    area.for_each_part(lookup_.width(), [&](const Window& part, int /*offset*/) {
        const int x = wrap_around(part.left - seen.left, lookup_.width());
        for (int y = part.top; y < part.bottom; ++y)
            std::memcpy(image_.pixel(part.left, y), field.pixel(x, y - seen.top), part.width() * value_bytes);
        redone.push_back(part);
    });
}

}  // namespace mapbake
