#include "mapbake/render/tile_lists.hpp"

#include <algorithm>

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
    starts_.assign(1, 0);
    members_.clear();
    records_.clear();
}

void TileLists::add_layer(std::span<const Segment> segments, double reach,
                          const std::function<bool(const Arc&)>& is_marked) {
    const int shift = distance_shift(reach);
    const double top = view_.top + top_ - reach;
    const double bottom = view_.top + top_ + tile + reach;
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
    distribute(0, 0, tiles_across_, static_cast<float>(reach));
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

/// Halves the strip again and again. The pieces from `first_piece` on are those that may matter to these tiles. If the
/// nearest is d from their centre, then none that is more than d + 2r from there can win within r of it.
void TileLists::distribute(std::size_t first_piece, int first_tile, int end_tile, float reach) {
    const std::size_t end_piece = pieces_.size();
    const auto half_width = static_cast<float>((end_tile - first_tile) * tile) / 2;
    const float centre_x = static_cast<float>(first_tile * tile) + half_width;
    constexpr float centre_y = tile / 2.0F;
    distances_.resize(end_piece - first_piece);
    for (std::size_t i = first_piece; i < end_piece; ++i) {
        const Piece& piece = pieces_[i];
        const float x = centre_x - piece.x;
        const float y = centre_y - piece.y;
        const float t = std::min(std::max((x * piece.dx + y * piece.dy) * piece.inverse_square, 0.0F), 1.0F);
        distances_[i - first_piece] = (x - t * piece.dx) * (x - t * piece.dx) + (y - t * piece.dy) * (y - t * piece.dy);
    }
    const float radius = std::sqrt((half_width - 0.5F) * (half_width - 0.5F) + (centre_y - 0.5F) * (centre_y - 0.5F));
    // The slack keeps those that the kernel's rounding could favour, so that the result does not depend on the tiles.
    const float limit = distances_.empty() ? 0
                                           : std::min(std::sqrt(std::ranges::min(distances_)) + radius, reach) +
                                                 radius + 0.25F + reach / 1000;
    for (std::size_t i = first_piece; i < end_piece; ++i) {
        if (distances_[i - first_piece] <= limit * limit) pieces_.push_back(Piece(pieces_[i]));
    }
    if (end_tile - first_tile > 1 && pieces_.size() > end_piece) {
        const int middle = (first_tile + end_tile) / 2;
        distribute(end_piece, first_tile, middle, reach);
        distribute(end_piece, middle, end_tile, reach);
    } else {
        for (const Piece& piece : std::span(pieces_).subspan(end_piece)) members_.push_back(piece.record);
        starts_.insert(starts_.end(), end_tile - first_tile, static_cast<int>(members_.size()));
    }
    pieces_.resize(end_piece);
}

Buffer* TileLists::finish() {
    const std::size_t size = starts_.size() + members_.size() + records_.size();
    if (size > capacity_) {
        capacity_ = size + size / 2;
        buffer_ = queue_.make_buffer(capacity_ * sizeof(int));
    }
    const auto after = [](std::size_t count) { return [count](int index) { return index + static_cast<int>(count); }; };
    int* out = std::ranges::transform(starts_, buffer_->write<int>(), after(starts_.size())).out;
    out = std::ranges::transform(members_, out, after(starts_.size() + members_.size())).out;
    std::ranges::copy(records_, out);
    return buffer_.get();
}

}  // namespace mapbake
