#include "mapbake/render/tile_lists.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "mapbake/core/numbers.hpp"

namespace mapbake {
namespace {

constexpr int tile = kernels::TILE;
/// The kernel squares distances and multiplies them by directions in 32 bits, so both of these are bounded, in units.
constexpr double longest_reach = 16384;
constexpr double longest_piece = 8192;

/// This keeps the pieces that the kernel's rounding could favour, so that the result does not depend on the tiles.
float slack(float reach) {
    return 0.25F + reach / 1000;
}

}  // namespace

double units_in_pixel(int shift) {
    return double{kernels::FINEST_UNITS} / static_cast<double>(std::int64_t{1} << shift);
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
    const Block all{0, 0, tiles_across_, std::min<int>(ceil_div(view_.height - top_, tile), kernels::TILES_DOWN)};
    if (reach <= tile / 2.0) return sort_by_boxes(all, static_cast<float>(reach));
    candidates_.resize(std::max(candidates_.size(), pieces_.size()));
    std::iota(candidates_.begin(), candidates_.begin() + std::ssize(pieces_), 0);
    distances_.resize(pieces_.size());
    if (!pieces_.empty()) distribute(0, pieces_.size(), pieces_.size(), all, static_cast<float>(reach));
}

void TileLists::add_piece(Vec from, Vec to, int shift, bool is_marked) {
    const double units = units_in_pixel(shift);
    const auto nearest = [](double value) { return static_cast<int>(nearest_whole(value)); };
    const auto on_grid = [&](double pixels, int origin) {
        return static_cast<int>(nearest_whole(pixels * units) - nearest_whole(origin * units));
    };
    const Vec way = to - from;
    const double size = length(way);
    const double inverse = size > 1e-6 ? 1 / size : 0;
    const Vec heading = size > 1e-6 ? way * (int{kernels::DIRECTION_ONE} * inverse) : Vec{kernels::DIRECTION_ONE, 0};
    pieces_.push_back({static_cast<float>(from.x - view_.left), static_cast<float>(from.y - view_.top - top_),
                       static_cast<float>(way.x), static_cast<float>(way.y), static_cast<float>(inverse * inverse)});
    records_.push_back({on_grid(from.x, view_.left), on_grid(from.y, view_.top), nearest(heading.x), nearest(heading.y),
                        nearest(size * units), is_marked ? 1 : 0});
}

int* TileLists::range_of(int column, int row) {
    return &ranges_[ranges_.size() - std::size_t{2} * ((kernels::TILES_DOWN - row) * tiles_across_ - column)];
}

int TileLists::record_of(std::size_t piece) const {
    return static_cast<int>((records_.size() - pieces_.size() + piece) * std::tuple_size_v<Record>);
}

/// With so short a reach, few of the pieces that come near a tile could be ruled out by a nearer one.
void TileLists::sort_by_boxes(Block all, float reach) {
    const auto for_each_tile = [&](const Piece& piece, const auto& visit) {
        const auto tiles = [margin = reach + slack(reach) - 0.5F](float start, float way, int count) {
            return std::pair(std::max(static_cast<int>((start + std::min(way, 0.0F) - margin) / tile), 0),
                             std::min(static_cast<int>((start + std::max(way, 0.0F) + margin) / tile), count - 1));
        };
        const auto [left, right] = tiles(piece.x, piece.dx, all.right);
        const auto [top, bottom] = tiles(piece.y, piece.dy, all.bottom);
        for (int row = top; row <= bottom; ++row) {
            for (int column = left; column <= right; ++column) visit(range_of(column, row));
        }
    };
    for (const Piece& piece : pieces_) for_each_tile(piece, [](int* range) { ++range[1]; });
    auto end = static_cast<int>(members_.size());
    for (int* range = range_of(0, 0); range != ranges_.data() + ranges_.size(); range += 2) {
        const int count = range[1];
        range[0] = range[1] = std::exchange(end, end + count);
    }
    members_.resize(end);
    for (std::size_t i = 0; i < pieces_.size(); ++i)
        for_each_tile(pieces_[i], [&](int* range) { members_[range[1]++] = record_of(i); });
}

/// Divides the band again and again, into four parts that are measured at once. The candidates from `first` to `end`
/// are those that may matter to `block`, and the stack is free from `top` on. If the nearest is d from a part's centre,
/// then none that is more than d + 2r from there can win within r of it.
void TileLists::distribute(std::size_t first, std::size_t end, std::size_t top, Block block, float reach) {
    if (block.right - block.left == 1 && block.bottom - block.top == 1) {
        int* range = range_of(block.left, block.top);
        range[0] = static_cast<int>(members_.size());
        for (std::size_t i = first; i < end; ++i) members_.push_back(record_of(candidates_[i]));
        range[1] = static_cast<int>(members_.size());
        return;
    }
    const int columns = block.right - block.left >= 3 * (block.bottom - block.top) ? 4 : 2;
    const auto cut = [](int from, int to, int part, int parts) { return from + (to - from) * part / parts; };
    std::array<Block, 4> parts;
    Four x;
    Four y;
    Four radius;
    for (int i = 0; i < 4; ++i) {
        const Block part = parts[i] = {cut(block.left, block.right, i % columns, columns),
                                       cut(block.top, block.bottom, i / columns, 4 / columns),
                                       cut(block.left, block.right, i % columns + 1, columns),
                                       cut(block.top, block.bottom, i / columns + 1, 4 / columns)};
        const auto width = static_cast<float>((part.right - part.left) * tile - 1);
        const auto height = static_cast<float>((part.bottom - part.top) * tile - 1);
        x[i] = static_cast<float>(part.left + part.right) * (tile / 2.0F);
        y[i] = static_cast<float>(part.top + part.bottom) * (tile / 2.0F);
        radius[i] = std::sqrt(width * width + height * height) / 2;
    }
    const std::size_t count = end - first;
    if (candidates_.size() < top + 4 * count) candidates_.resize(top + 4 * count);
    const int* candidates = &candidates_[first];
    Four least = four_of(reach * reach);
    for (std::size_t i = 0; i < count; ++i) {
        const Piece& piece = pieces_[candidates[i]];
        const Four away_x = x - piece.x;
        const Four away_y = y - piece.y;
        const Four along = (away_x * piece.dx + away_y * piece.dy) * piece.inverse_square;
        const Four past_start = along > 0 ? along : Four{};
        const Four t = past_start < 1 ? past_start : four_of(1);
        const Four square =
            (away_x - t * piece.dx) * (away_x - t * piece.dx) + (away_y - t * piece.dy) * (away_y - t * piece.dy);
        least = square < least ? square : least;
        distances_[i] = square;
    }
    Four limit;
    std::array<int*, 4> kept{};
    for (int i = 0; i < 4; ++i) {
        limit[i] = std::min(std::sqrt(least[i]) + radius[i], reach) + radius[i] + slack(reach);
        kept[i] = &candidates_[top] + i * count;
    }
    limit *= limit;
    for (std::size_t i = 0; i < count; ++i) {
        const auto is_near = distances_[i] <= limit;
        for (int part = 0; part < 4; ++part) {
            *kept[part] = candidates[i];
            kept[part] -= is_near[part];
        }
    }
    std::array<std::size_t, 4> ends{};
    for (int i = 0; i < 4; ++i) ends[i] = kept[i] - candidates_.data();
    for (int i = 0; i < 4; ++i) {
        const bool has_tiles = parts[i].left < parts[i].right && parts[i].top < parts[i].bottom;
        if (has_tiles && ends[i] > top + i * count)
            distribute(top + i * count, ends[i], top + 4 * count, parts[i], reach);
    }
}

Buffer* TileLists::finish() {
    const std::size_t size = ranges_.size() + members_.size() + records_.size() * std::tuple_size_v<Record>;
    if (size > capacity_) {
        capacity_ = size + size / 2;
        buffer_ = queue_.make_buffer(capacity_ * sizeof(int));
    }
    const auto after = [](std::size_t count) { return [count](int index) { return index + static_cast<int>(count); }; };
    int* out = std::ranges::transform(ranges_, buffer_->write<int>(), after(ranges_.size())).out;
    out = std::ranges::transform(members_, out, after(ranges_.size() + members_.size())).out;
    for (const Record& record : records_) out = std::ranges::copy(record, out).out;
    return buffer_.get();
}

}  // namespace mapbake
