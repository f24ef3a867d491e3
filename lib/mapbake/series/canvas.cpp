#include "mapbake/series/canvas.hpp"

#include <cstring>

#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/raster/shading.hpp"
#include "mapbake/render/render.hpp"
#include "mapbake/series/fingerprints.hpp"

namespace mapbake {
namespace {

/// A block is as high as a band of the PNG.
constexpr int block_side = 32;
/// A part is drawn by one thread. Starting one costs about as much as drawing this gap of blocks.
constexpr int blocks_down_a_part = 4;
constexpr int widest_gap = 3;

}  // namespace

Canvas::Canvas(const Scene& scene, const View& view, Device& device, bool keeps_changes)
    : view_(view),
      device_(device),
      pixels_({view.width, view.height, scene.style.fill.transparent_sea ? PixelFormat::rgba8 : PixelFormat::rgb8}),
      is_changed_(keeps_changes ? pixels_.shape().pixels() : 0),
      province_boxes_(scene.palette.size()),
      blocks_across_(ceil_div(view.width, block_side)),
      is_dirty_(static_cast<std::size_t>(blocks_across_) * ceil_div(view.height, block_side), true),
      bands_(ceil_div(view.height, block_side)) {
    for (std::size_t index = 0; index < scene.borders.arcs.size(); ++index) {
        for (const std::uint32_t id : {scene.borders.arcs[index].left, scene.borders.arcs[index].right}) {
            if (id != outside) province_boxes_[id].add(scene.arc_boxes[index]);
        }
    }
}

void Canvas::draw(const Scene& scene) {
    const double reach = shading_reach(scene.style, view_.scale);
    for (std::size_t id = 0; id < palette_.size(); ++id) {
        if (palette_[id] != scene.palette[id]) mark_dirty(province_boxes_[id].grown(reach), scene.period());
    }
    palette_ = scene.palette;
    std::vector<ShapeBox> shapes;
    for (const SceneLayer& layer : scene.layers()) {
        if (layer.is_static) continue;
        for (const InkGroup& group : layer.ink) {
            for (const InkShape& shape : group.shapes) shapes.emplace_back(fingerprint_of(group, shape), shape.box());
        }
    }
    std::ranges::sort(shapes, {}, &ShapeBox::first);
    std::vector<ShapeBox> moved;
    std::ranges::set_symmetric_difference(shapes, shapes_, std::back_inserter(moved), {}, &ShapeBox::first,
                                          &ShapeBox::first);
    for (const ShapeBox& shape : moved) mark_dirty(shape.second.grown(1 / view_.scale), scene.period());
    shapes_ = std::move(shapes);

    for (const Box& box : changed_boxes_) {
        for (auto y = static_cast<std::size_t>(box.top);
             !is_changed_.empty() && !box.is_empty() && static_cast<double>(y) < box.bottom; ++y)
            std::fill_n(&is_changed_[y * view_.width + static_cast<int>(box.left)], static_cast<int>(box.width()), 0);
    }
    const std::vector<View> parts = take_dirty();
    changed_boxes_.assign(parts.size(), {});
    parallel_for(static_cast<int>(parts.size()), [&](int index, int /*worker*/) {
        const View& part = parts[index];
        int y = part.top - view_.top;
        render(scene, part, device_).make_painter()->paint({0, part.height}, [&](const Rows& rows) {
            changed_boxes_[index].add(store(part, std::exchange(y, y + rows.count), rows));
        });
    });
    std::erase_if(changed_boxes_, std::mem_fn(&Box::is_empty));
    for (const Box& box : changed_boxes_) {
        for (int band = static_cast<int>(box.top) / block_side; band * block_side < box.bottom; ++band)
            bands_[band].reset();
    }
    is_blank_ = false;
}

void Canvas::mark_dirty(const Box& box, int period) {
    for (const int shift : {0, -period, period}) {
        const Box pixels = box.moved({1.0 * shift, 0}).scaled(view_.scale).moved({-1.0 * view_.left, -1.0 * view_.top});
        if (!pixels.meets({0, 0, view_.width - 1e-9, view_.height - 1e-9})) continue;
        const auto block = [](double at, int size) {
            return static_cast<std::size_t>(std::clamp(at, 0.0, size - 1.0)) / block_side;
        };
        for (std::size_t y = block(pixels.top, view_.height); y <= block(pixels.bottom, view_.height); ++y) {
            for (std::size_t x = block(pixels.left, view_.width); x <= block(pixels.right, view_.width); ++x)
                is_dirty_[y * blocks_across_ + x] = true;
        }
    }
}

std::vector<View> Canvas::take_dirty() {
    std::vector<View> parts;
    const auto blocks_down = static_cast<int>(bands_.size());
    for (int first = 0; first < blocks_down; first += blocks_down_a_part) {
        Box blocks;
        for (int x = 0; x <= blocks_across_; ++x) {
            if (!blocks.is_empty() && (x == blocks_across_ || x > blocks.right + widest_gap)) {
                const Box box = std::exchange(blocks, {}).scaled(block_side);
                const auto left = static_cast<int>(box.left);
                const auto top = static_cast<int>(box.top);
                parts.push_back({view_.scale, view_.left + left, view_.top + top,
                                 std::min(static_cast<int>(box.right), view_.width) - left,
                                 std::min(static_cast<int>(box.bottom), view_.height) - top});
            }
            for (int y = first; x < blocks_across_ && y < std::min(first + blocks_down_a_part, blocks_down); ++y) {
                if (is_dirty_[static_cast<std::size_t>(y) * blocks_across_ + x])
                    blocks.add(Box{1.0 * x, 1.0 * y, x + 1.0, y + 1.0});
            }
        }
    }
    is_dirty_.assign(is_dirty_.size(), false);
    return parts;
}

Box Canvas::store(const View& part, int y, const Rows& rows) {
    const int left = part.left - view_.left;
    const std::size_t bytes = pixels_.shape().pixel_bytes();
    Box changed;
    for (int i = 0; i < rows.count; ++i, ++y) {
        std::uint8_t* old = pixels_.pixel(left, y);
        if (!is_blank_ && std::memcmp(old, rows.row(i), bytes * part.width) == 0) continue;
        if (is_changed_.empty()) changed.add(Box{1.0 * left, 1.0 * y, 1.0 * left + part.width, y + 1.0});
        for (int x = 0; x < part.width && !is_changed_.empty(); ++x) {
            if (!is_blank_ && std::equal(old + bytes * x, old + bytes * (x + 1), rows.row(i) + bytes * x)) continue;
            is_changed_[static_cast<std::size_t>(y) * view_.width + left + x] = 1;
            changed.add(Box{1.0 * left + x, 1.0 * y, left + x + 1.0, y + 1.0});
        }
        std::memcpy(old, rows.row(i), bytes * part.width);
    }
    return changed;
}

void Canvas::write_png(OutputFile& file, const PngOptions& options) {
    const ImageShape shape = pixels_.shape();
    PngStream stream([&](auto bytes) { file.write(bytes); }, shape, block_side, options.notes);
    std::vector<std::optional<BandEncoder>> encoders(thread_count());
    parallel_for_in_order(
        static_cast<int>(bands_.size()),
        [&](int band, int worker) {
            if (bands_[band]) return;
            BandEncoder& encoder =
                encoders[worker] ? *encoders[worker] : encoders[worker].emplace(shape, options.compression, true);
            encoder.begin(band == 0);
            encoder.add({pixels_.pixel(0, band * block_side), shape.row_bytes(),
                         std::min(block_side, shape.height - band * block_side)});
            bands_[band] = encoder.end();
        },
        [&](int band) { stream.add(*bands_[band]); });
    stream.finish();
}

Canvas::Patch Canvas::changes() const {
    Box all;
    for (const Box& box : changed_boxes_) all.add(box);
    if (all.is_empty()) all = {0, 0, 1, 1};
    const auto left = static_cast<int>(all.left);
    const auto top = static_cast<int>(all.top);
    const ImageShape shape{static_cast<int>(all.width()), static_cast<int>(all.height()), PixelFormat::rgba8};
    const auto fill = [this, left, top, shape](int y, std::uint8_t* row) {
        if (pixels_.shape().format == shape.format)
            return void(std::memcpy(row, pixels_.pixel(left, top + y), shape.row_bytes()));
        std::memset(row, 0, shape.row_bytes());
        const std::uint8_t* flags = &is_changed_[static_cast<std::size_t>(top + y) * view_.width];
        for (const Box& box : changed_boxes_) {
            for (auto x = static_cast<int>(box.left); box.top <= top + y && top + y < box.bottom && x < box.right;
                 ++x) {
                if (flags[x] != 0)
                    std::copy_n(pixels_.pixel(x, top + y), 3, row + std::ptrdiff_t{4} * (x - left))[0] = 255;
            }
        }
    };
    return {picture_by_rows(shape, fill), left, top};
}

}  // namespace mapbake
