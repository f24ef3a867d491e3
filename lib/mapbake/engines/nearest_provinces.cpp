#include "mapbake/engines/nearest_provinces.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"

namespace mapbake {
namespace {

constexpr std::uint32_t any_water = UINT32_MAX;
constexpr int offset_bias = 128;

/// In nodes.
constexpr int block_nodes = 32;

/// The way from a node to a pixel, as a number by which ways sort: the square of its length, and then a byte each for
/// dy and dx with `offset_bias`. It is the sum of a part for each axis.
using Way = std::int32_t;
using Ways = std::array<Way, block_nodes>;
constexpr int square_shift = 16;
constexpr Way no_way = 1 << 30;
constexpr Ways no_ways = [] {
    Ways ways{};
    ways.fill(no_way);
    return ways;
}();

constexpr Way way_across(int dx) {
    return (dx * dx << square_shift) + dx + offset_bias;
}

constexpr Way way_down(int dy) {
    return (dy * dy << square_shift) + ((dy + offset_bias) << 8);
}

/// Finds the provinces around a square of nodes, by a distance transform for each one: along rows, and then columns.
class NodeBlock {
public:
    /// The first node is at `left`, `top` in `labels`.
    NodeBlock(const RunImage& labels, NearestGrid grid, int left, int top) : grid_(grid) {
        const int far_side = (block_nodes - 1) * grid.stride + grid.reach + 1;
        for (int y = std::max(top - grid.reach, 0); y < std::min(top + far_side, labels.height()); ++y) {
            const auto row = labels.row(y);
            int start = std::max(left - grid.reach, 0);
            for (auto run = std::ranges::upper_bound(row, start, {}, &Run::end);
                 run != row.end() && start < left + far_side; start = run++->end)
                pieces_.push_back({run->value, y - top, start - left, run->end - 1 - left});
        }
        if (std::ranges::all_of(pieces_, [&](const Piece& piece) { return piece.label == pieces_[0].label; })) return;
        ranks_.resize(std::size_t{2} * grid.stride * block_nodes, no_ways);
        std::ranges::stable_sort(pieces_, {}, &Piece::label);
        for (auto first = pieces_.begin(); first != pieces_.end();) {
            const auto end =
                std::find_if(first, pieces_.end(), [&](const Piece& it) { return it.label != first->label; });
            add_province({std::exchange(first, end), end});
        }
    }

    /// Calls `visit(rank, way)` for each province in a node's list.
    template <class Visit>
    void for_each_near(int column, int row, const Visit& visit) const {
        for (int rank = 0; rank < 2 * grid_.stride && !ranks_.empty(); ++rank) {
            const Way way = ranks_[2 * grid_.stride * row + rank][column];
            const int square = way >> square_shift;
            if (square == 0 || square > grid_.reach * grid_.reach) return;
            visit(rank, way);
        }
    }

private:
    /// A run, from the first node.
    struct Piece {
        std::uint32_t label = 0;
        int y = 0;
        int first = 0;
        int last = 0;
    };
    /// The ways to a province's nearest pixels in one row.
    struct Line {
        int y = 0;
        Ways ways = no_ways;
    };

    /// The nodes along an axis that have one of the pixels from `first` to `last` within reach.
    [[nodiscard]] std::pair<int, int> nodes_near(int first, int last) const {
        return {ceil_div(std::max(first - grid_.reach, 0), grid_.stride),
                std::min((last + grid_.reach) / grid_.stride + 1, block_nodes)};
    }

    void add_province(std::span<const Piece> pieces) {
        lines_.clear();
        for (const auto& [label, y, first, last] : pieces) {
            if (lines_.empty() || lines_.back().y != y) lines_.push_back({y});
            Ways& ways = lines_.back().ways;
            for (auto [column, end] = nodes_near(first, last); column < end; ++column) {
                const int x = column * grid_.stride;
                ways[column] = std::min(ways[column], way_across(std::clamp(x, first, last) - x));
            }
        }
        // A node in water keeps its way to that, of length 0, which leaves its list empty.
        const Way least = pieces.front().label == any_water ? 0 : 1 << square_shift;
        auto highest = lines_.begin();
        for (auto [row, end] = nodes_near(lines_.front().y, lines_.back().y); row < end; ++row) {
            const int y = row * grid_.stride;
            while (highest->y < y - grid_.reach) ++highest;
            Ways nearest = no_ways;
            for (auto line = highest; line != lines_.end() && line->y <= y + grid_.reach; ++line) {
                const Way down = way_down(line->y - y);
                for (int i = 0; i < block_nodes; ++i) nearest[i] = std::min(nearest[i], line->ways[i] + down);
            }
            for (Way& way : nearest) way = way < least ? no_way : way;
            insert(nearest, row);
        }
    }

    void insert(Ways ways, int row) {
        const std::size_t count = std::size_t{2} * grid_.stride;
        for (Ways& rank : std::span(ranks_).subspan(count * row, count)) {
            for (int i = 0; i < block_nodes; ++i) {
                const Way held = rank[i];
                const Way offered = ways[i];
                rank[i] = std::min(held, offered);
                ways[i] = std::max(held, offered);
            }
        }
    }

    NearestGrid grid_;
    std::vector<Piece> pieces_;
    std::vector<Line> lines_;
    /// For each row of nodes, their shortest ways, then their second shortest, and so on.
    std::vector<Ways> ranks_;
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
    const int columns = ceil_div(frame.width(), grid.stride);
    Image image({columns, rows * grid.stride, PixelFormat::rgba8});
    parallel_for(ceil_div(rows, block_nodes), [&](int band, int /*worker*/) {
        const int top = band * block_nodes;
        const int bottom = std::min(top + block_nodes, rows);
        for (int plane = 0; plane < grid.stride; ++plane)
            std::memset(image.pixel(0, plane * rows + top), offset_bias, image.shape().row_bytes() * (bottom - top));
        for (int left = 0; left < columns; left += block_nodes) {
            const NodeBlock block(labels, grid, frame.left - seen.left + left * grid.stride,
                                  frame.top - seen.top + top * grid.stride);
            for (int row = top; row < bottom; ++row) {
                for (int column = left; column < std::min(left + block_nodes, columns); ++column) {
                    block.for_each_near(column - left, row - top, [&](int rank, Way way) {
                        std::uint8_t* pair = image.pixel(column, rank / 2 * rows + row) + rank % 2 * 2;
                        pair[0] = static_cast<std::uint8_t>(way);
                        pair[1] = static_cast<std::uint8_t>(way >> 8);
                    });
                }
            }
        }
    });
    return image;
}

}  // namespace mapbake
