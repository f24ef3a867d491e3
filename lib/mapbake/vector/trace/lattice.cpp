#include "mapbake/vector/trace/lattice.hpp"

#include <algorithm>
#include <bit>

namespace mapbake::tracing {
namespace {

bool is_before(Point a, Point b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

/// A bit for each corner of the grid, with a blank row and column all round.
class CornerBits {
public:
    CornerBits(int width, int height) : pitch_(width / 64 + 2), words_(pitch_ * (height + 3)) {}

    [[nodiscard]] bool get(Point corner) const { return (words_[bit(corner) / 64] >> bit(corner) % 64 & 1U) != 0; }
    void set(Point corner) { words_[bit(corner) / 64] |= std::uint64_t{1} << bit(corner) % 64; }
    void set_along(int y, int start, int end) {
        for (int x = start; x < end; ++x) set({x, y});
    }

private:
    [[nodiscard]] std::size_t bit(Point corner) const { return (corner.y + 1) * pitch_ * 64 + corner.x + 1; }

    std::size_t pitch_;
    std::vector<std::uint64_t> words_;
};

class Walker {
public:
    Walker(const RunImage& lookup, bool wrap)
        : lookup_(lookup),
          width_(lookup.width()),
          height_(lookup.height()),
          east_(width_, height_),
          south_(east_),
          stops_(east_),
          walked_south_(east_) {
        lattice_.borders = {.width = width_, .height = height_, .wrap = wrap};
    }

    Lattice walk() {
        mark_edges();
        find_junctions();
        auto& junctions = lattice_.borders.junctions;
        lattice_.true_junctions = static_cast<int>(junctions.size());
        exits_used_.resize(junctions.size());
        for (int junction = 0; junction < lattice_.true_junctions; ++junction) {
            for (int direction = 0; direction < 4; ++direction) {
                const bool is_open = ((exits(junctions[junction]) & ~exits_used_[junction]) >> direction & 1U) != 0;
                if (is_open && label(junctions[junction] + left_pixel(direction)) != outside)
                    walk_arc(junction, direction);
            }
        }
        lookup_.for_each_run([&](int y, int start, const Run& /*run*/) {
            if (start == 0 || walked_south_.get({start, y})) return;
            junctions.push_back({start, y});
            walk_arc(static_cast<int>(junctions.size()) - 1, 1);
        });
        return std::move(lattice_);
    }

private:
    enum class Diagonal { none, falling, rising };

    [[nodiscard]] std::uint32_t label(Point pixel) const {
        return pixel.x < 0 || pixel.y < 0 || pixel.x >= width_ || pixel.y >= height_ ? outside
                                                                                     : lookup_.at(pixel.x, pixel.y);
    }

    /// A bit for each direction in which a border leaves `corner`.
    [[nodiscard]] unsigned exits(Point corner) const {
        return static_cast<unsigned>(east_.get(corner)) | static_cast<unsigned>(south_.get(corner)) << 1U |
               static_cast<unsigned>(east_.get(corner + offset_of(2))) << 2U |
               static_cast<unsigned>(south_.get(corner + offset_of(3))) << 3U;
    }

    void mark_edges() {
        east_.set_along(0, 0, width_);
        east_.set_along(height_, 0, width_);
        for (int y = 0; y < height_; ++y) {
            south_.set({0, y});
            for (const Run& run : lookup_.row(y)) south_.set({run.end, y});
            if (y == 0) continue;
            for_each_overlap(lookup_.row(y - 1), lookup_.row(y), [&](int start, int end, auto above, auto below) {
                if (above != below) east_.set_along(y, start, end);
            });
        }
    }

    /// Which two pixels around a corner with four borders are joined. Thin diagonal provinces stay in one piece so.
    [[nodiscard]] Diagonal joined_diagonal(Point corner) const {
        const std::uint32_t top_left = label(corner + Point{-1, -1});
        const std::uint32_t top_right = label(corner + Point{0, -1});
        const bool can_fall = top_left == label(corner);
        const bool can_rise = top_right == label(corner + Point{-1, 0});
        if (!can_fall || !can_rise)
            return can_fall ? Diagonal::falling : (can_rise ? Diagonal::rising : Diagonal::none);
        // On a chessboard, the province with fewer pixels nearby is the thin one.
        int lead = 0;
        for (int i = 0; i < 16; ++i) {
            const std::uint32_t nearby = label(corner + Point{i % 4 - 2, i / 4 - 2});
            lead += static_cast<int>(nearby == top_left) - static_cast<int>(nearby == top_right);
        }
        return lead <= 0 ? Diagonal::falling : Diagonal::rising;
    }

    [[nodiscard]] bool is_junction(Point corner) const {
        const bool is_on_side = corner.x == 0 || corner.x == width_;
        if (is_on_side && (corner.y == 0 || corner.y == height_)) return true;
        // Both sides of a seam are cut at the same places, so that each piece has one province across it.
        if (is_on_side && lattice_.borders.wrap) return east_.get({0, corner.y}) || east_.get({width_ - 1, corner.y});
        const int count = std::popcount(exits(corner));
        return count == 3 || (count == 4 && joined_diagonal(corner) == Diagonal::none);
    }

    /// A junction has a border above or below it, so it is at the end of a run in one of those rows.
    void find_junctions() {
        for (int y = 0; y <= height_; ++y) {
            const auto consider = [&](int x) {
                if (!is_junction({x, y})) return;
                stops_.set({x, y});
                lattice_.borders.junctions.push_back({x, y});
            };
            for_each_overlap(lookup_.row(std::max(y - 1, 0)), lookup_.row(std::min(y, height_ - 1)),
                             [&](int start, int, auto, auto) { consider(start); });
            consider(width_);
        }
    }

    void walk_arc(int junction, int direction) {
        const Point start = lattice_.borders.junctions[junction];
        const Point beyond = start + left_pixel(direction + 1);
        Arc arc{junction, junction, label(start + left_pixel(direction)), label(beyond)};
        if (lattice_.borders.wrap && arc.right == outside) arc.across = label({(beyond.x + width_) % width_, beyond.y});
        const bool is_ring = junction >= lattice_.true_junctions;
        if (!is_ring) exits_used_[junction] |= 1U << direction;

        const int first_direction = direction;
        Point corner = start;
        for (bool is_shared = is_ring && exits(start) == 15;;) {
            lattice_.steps.push_back(static_cast<Step>(direction | (is_shared ? shares_cell : 0)));
            if (direction % 2 == 1) walked_south_.set(direction == 1 ? corner : corner + offset_of(3));
            corner = corner + offset_of(direction);
            if (stops_.get(corner)) break;
            const unsigned ways = exits(corner);
            is_shared = ways == 15;
            if (is_shared) {
                direction = joined_diagonal(corner) == Diagonal::falling ? direction ^ 1 : 3 - direction;
            } else {
                direction = std::countr_zero(ways & ~(1U << direction_of(direction + 2)));
            }
            if (corner == start && direction == first_direction) break;
        }
        if (!is_ring) {
            arc.to = lattice_.junction_at(corner);
            exits_used_[arc.to] |= 1U << direction_of(direction + 2);
        }
        lattice_.borders.arcs.push_back(arc);
        lattice_.first_steps.push_back(lattice_.steps.size());
    }

    const RunImage& lookup_;
    int width_;
    int height_;
    CornerBits east_;
    CornerBits south_;
    CornerBits stops_;
    CornerBits walked_south_;
    std::vector<unsigned> exits_used_;
    Lattice lattice_;
};

}  // namespace

int Lattice::junction_at(Point corner) const {
    const auto first = borders.junctions.begin();
    return static_cast<int>(std::lower_bound(first, first + true_junctions, corner, is_before) - first);
}

Lattice walk_lattice(const RunImage& lookup, bool wrap) {
    return Walker(lookup, wrap).walk();
}

}  // namespace mapbake::tracing
