#include "mapbake/render/tile_lists.hpp"

#include <algorithm>
#include <numeric>

#include "mapbake/core/numbers.hpp"

namespace mapbake {
namespace {

constexpr int tile = kernels::TILE;
/// The kernel squares distances and multiplies them by directions in 32 bits, so both of these are bounded, in units.
constexpr double longest_reach = 16384;
constexpr double longest_piece = 8192;

}  // namespace

double units_in_pixel(int shift) {
    return std::ldexp(int{kernels::FINEST_UNITS}, -shift);
}

int distance_shift(double reach) {
    int shift = 0;
    while (reach * units_in_pixel(shift) > longest_reach) ++shift;
    return shift;
}

TileLists::TileLists(Queue& queue, const View& view)
    : queue_(queue), view_(view), tiles_across_(round_up(view.width, max_lanes) / tile) {}

void TileLists::begin(int top) {
    top_ = top;
    ranges_.clear();
    members_.clear();
    records_.clear();
}

void TileLists::add_layer(std::span<const Segment> segments, double reach,
                          const std::function<bool(const Arc&)>& is_marked) {
    const int shift = distance_shift(reach);
    const double top = view_.top + top_ - reach;
    const double bottom = view_.top + top_ + band_rows + reach;
    const auto is_in_reach = [&](Vec a, Vec b) {
        return std::max(a.y, b.y) >= top && std::min(a.y, b.y) <= bottom && std::max(a.x, b.x) >= view_.left - reach &&
               std::min(a.x, b.x) <= view_.left + view_.width + reach;
    };
    pieces_.clear();
    for (const Segment& segment : segments) {
        if (!is_in_reach(segment.from, segment.to)) continue;
        const Vec way = segment.to - segment.from;
        const int count =
            static_cast<int>((std::abs(way.x) + std::abs(way.y)) * units_in_pixel(shift) / longest_piece) + 1;
        for (int i = 0; i < count; ++i) {
            const Vec from = segment.from + way * (static_cast<double>(i) / count);
            const Vec to = segment.from + way * (static_cast<double>(i + 1) / count);
            if (is_in_reach(from, to)) add_piece(from, to, shift, is_marked && is_marked(*segment.arc));
        }
    }
    ranges_.resize(ranges_.size() + std::size_t{2} * tiles_across_ * kernels::TILES_DOWN);
    candidates_.resize(pieces_.size());
    std::iota(candidates_.begin(), candidates_.end(), 0);
    distances_.resize(pieces_.size());
    const int tiles_down = std::min<int>(ceil_div(view_.height - top_, tile), kernels::TILES_DOWN);
    distribute(0, pieces_.size(), {0, 0, tiles_across_, tiles_down}, static_cast<float>(reach));
}

void TileLists::add_piece(Vec from, Vec to, int shift, bool is_marked) {
    const double units = units_in_pixel(shift);
    const auto nearest = [](double value) { return std::floor(value + 0.5); };
    const auto on_grid = [&](double pixels, int origin) {
        return static_cast<int>(nearest(pixels * units) - nearest(origin * units));
    };
    const Vec way = to - from;
    const double size = length(way);
    const Vec heading = size > 0 ? way * (int{kernels::DIRECTION_ONE} / size) : Vec{kernels::DIRECTION_ONE, 0};
    pieces_.push_back({static_cast<float>(from.x - view_.left), static_cast<float>(from.y - view_.top - top_),
                       static_cast<float>(way.x), static_cast<float>(way.y),
                       static_cast<float>(size > 1e-6 ? 1 / (size * size) : 0), static_cast<int>(records_.size())});
    records_.insert(records_.end(),
                    {on_grid(from.x, view_.left), on_grid(from.y, view_.top), static_cast<int>(nearest(heading.x)),
                     static_cast<int>(nearest(heading.y)), static_cast<int>(nearest(size * units)), is_marked ? 1 : 0});
}

float TileLists::Piece::squared_distance(float to_x, float to_y) const {
    const float away_x = to_x - x;
    const float away_y = to_y - y;
    const float t = std::min(std::max((away_x * dx + away_y * dy) * inverse_square, 0.0F), 1.0F);
    return (away_x - t * dx) * (away_x - t * dx) + (away_y - t * dy) * (away_y - t * dy);
}

/// Divides the band again and again. The candidates from `first` to `end` are those that may matter to `block`. If the
/// nearest is d from its centre, then none that is more than d + 2r from there can win within r of it.
void TileLists::distribute(std::size_t first, std::size_t end, Block block, float reach) {
    const auto width = static_cast<float>((block.right - block.left) * tile);
    const auto height = static_cast<float>((block.bottom - block.top) * tile);
    const float x = static_cast<float>(block.left * tile) + width / 2;
    const float y = static_cast<float>(block.top * tile) + height / 2;
    float least = reach * reach;
    for (std::size_t i = first; i < end; ++i)
        least = std::min(least, distances_[i - first] = pieces_[candidates_[i]].squared_distance(x, y));
    const float radius = std::sqrt((width - 1) * (width - 1) + (height - 1) * (height - 1)) / 2;
    // The slack keeps those that the kernel's rounding could favour, so that the result does not depend on the tiles.
    const float limit = std::min(std::sqrt(least) + radius, reach) + radius + 0.25F + reach / 1000;
    if (candidates_.size() < 2 * end - first) candidates_.resize(2 * end - first);
    std::size_t kept = end;
    for (std::size_t i = first; i < end; ++i) {
        candidates_[kept] = candidates_[i];
        kept += distances_[i - first] <= limit * limit ? 1 : 0;
    }
    if (kept == end) return;
    if (width == tile && height == tile) {
        int* range = &ranges_[ranges_.size() -
                              std::size_t{2} * ((kernels::TILES_DOWN - block.top) * tiles_across_ - block.left)];
        range[0] = static_cast<int>(members_.size());
        for (std::size_t i = end; i < kept; ++i) members_.push_back(pieces_[candidates_[i]].record);
        range[1] = static_cast<int>(members_.size());
        return;
    }
    // Into quarters where it is square, since halves would hardly shrink the radius.
    const int columns = 2 * width > height && width > tile ? 2 : 1;
    const int rows = 2 * height > width && height > tile ? 2 : 1;
    const auto cut = [](int from, int to, int part, int parts) { return from + (to - from) * part / parts; };
    for (int i = 0; i < columns * rows; ++i) {
        distribute(end, kept,
                   {cut(block.left, block.right, i % columns, columns), cut(block.top, block.bottom, i / columns, rows),
                    cut(block.left, block.right, i % columns + 1, columns),
                    cut(block.top, block.bottom, i / columns + 1, rows)},
                   reach);
    }
}

Buffer* TileLists::finish() {
    const std::size_t size = ranges_.size() + members_.size() + records_.size();
    if (size > capacity_) {
        capacity_ = size + size / 2;
        buffer_ = queue_.make_buffer(capacity_ * sizeof(int));
    }
    const auto after = [](std::size_t count) { return [count](int index) { return index + static_cast<int>(count); }; };
    int* out = std::ranges::transform(ranges_, buffer_->write<int>(), after(ranges_.size())).out;
    out = std::ranges::transform(members_, out, after(ranges_.size() + members_.size())).out;
    std::ranges::copy(records_, out);
    return buffer_.get();
}

}  // namespace mapbake
