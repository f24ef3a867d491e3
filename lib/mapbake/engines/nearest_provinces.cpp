#include "mapbake/engines/nearest_provinces.hpp"

#include <cstring>
#include <tuple>

#include "mapbake/core/parallel.hpp"

namespace mapbake {
namespace {

constexpr std::uint32_t any_water = UINT32_MAX;
constexpr int offset_bias = 128;

struct NearbyProvince {
    int square = 0;
    int dy = 0;
    int dx = 0;
    std::uint32_t label = 0;
};

/// Finds the provinces around one point after another, from left to right along a row.
class NeighbourSweep {
public:
    NeighbourSweep(const RunImage& labels, int y, int reach) : width_(labels.width()), reach_(reach) {
        first_dy_ = std::max(-reach, -y);
        for (int dy = first_dy_; dy <= reach && y + dy < labels.height(); ++dy)
            cursors_.push_back(labels.row(y + dy).data());
    }

    /// Nearest first.
    const std::vector<NearbyProvince>& around(int x, std::uint32_t own) {
        found_.clear();
        if (x < alone_until_) return found_;
        alone_until_ = width_;
        const int end = std::min(x + reach_ + 1, width_);
        int dy = first_dy_;
        for (const Run*& cursor : cursors_) {
            while (cursor->end <= x - reach_) ++cursor;
            alone_until_ = std::min(alone_until_, cursor->value == own ? cursor->end - reach_ : 0);
            int start = x - reach_;
            for (const Run* run = cursor; start < end; start = run++->end) {
                if (run->value != own) consider(run->value, std::clamp(x, start, run->end - 1) - x, dy);
            }
            ++dy;
        }
        std::ranges::sort(found_, {}, [](const NearbyProvince& it) { return std::tie(it.square, it.dy, it.dx); });
        return found_;
    }

private:
    void consider(std::uint32_t label, int dx, int dy) {
        const NearbyProvince candidate{dx * dx + dy * dy, dy, dx, label};
        if (candidate.square > reach_ * reach_) return;
        const auto known = std::ranges::find(found_, label, &NearbyProvince::label);
        if (known == found_.end()) {
            found_.push_back(candidate);
        } else if (candidate.square < known->square) {
            *known = candidate;
        }
    }

    int width_;
    int reach_;
    int first_dy_;
    /// Up to this column, no other province comes within reach.
    int alone_until_ = 0;
    /// For each row within reach, its first run that may still be.
    std::vector<const Run*> cursors_;
    std::vector<NearbyProvince> found_;
};

}  // namespace

NearestGrid NearestGrid::for_reach(int reach) {
    const int wide_stride = reach <= 40 ? 4 : 8;
    return {reach <= 12 ? 2 : wide_stride, std::min(reach, farthest_reach)};
}

Image nearest_provinces(const RunImage& lookup, const Palette& palette, bool wrap, const Window& frame,
                        NearestGrid grid) {
    const Window seen = frame.grown(grid.reach, lookup.width(), lookup.height(), wrap);
    const RunImage labels =
        crop(lookup, seen, [&](std::uint32_t id) { return is_water(palette[id].kind) ? any_water : id; });
    const int rows = ceil_div(frame.height(), grid.stride);
    Image image({ceil_div(frame.width(), grid.stride), rows * grid.stride, PixelFormat::rgba8});
    parallel_for(rows, [&](int row, int /*worker*/) {
        for (int plane = 0; plane < grid.stride; ++plane)
            std::memset(image.pixel(0, plane * rows + row), offset_bias, image.shape().row_bytes());
        const int y = frame.top - seen.top + row * grid.stride;
        NeighbourSweep sweep(labels, y, grid.reach);
        const Run* own = labels.row(y).data();
        for (int column = 0; column < image.shape().width; ++column) {
            const int x = frame.left - seen.left + column * grid.stride;
            while (own->end <= x) ++own;
            if (own->value == any_water) continue;
            const auto& nearby = sweep.around(x, own->value);
            for (int entry = 0; entry < std::min(static_cast<int>(nearby.size()), 2 * grid.stride); ++entry) {
                std::uint8_t* pair = image.pixel(column, entry / 2 * rows + row) + entry % 2 * 2;
                pair[0] = static_cast<std::uint8_t>(nearby[entry].dx + offset_bias);
                pair[1] = static_cast<std::uint8_t>(nearby[entry].dy + offset_bias);
            }
        }
    });
    return image;
}

}  // namespace mapbake
