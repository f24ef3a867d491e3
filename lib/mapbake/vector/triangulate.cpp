#include "mapbake/vector/triangulate.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace mapbake {
namespace {

using Index = std::uint32_t;

enum class Hand { left, right };

/// What is not yet covered of a piece of the face that the sweep has entered: a chain of points that bends away from
/// the inside, down one of its sides.
struct Funnel {
    std::vector<Index> chain;
    Hand hand = Hand::left;
};

/// A stretch of the sweep line that is inside the face. Its two edges are known by their upper points.
struct Gap {
    Index left = 0;
    Index right = 0;
    /// From left to right. There are two after a hole or a notch has ended, until the next point joins them.
    std::vector<Funnel> funnels;
};

/// Sweeps down the face, splitting it into monotone pieces and covering those as it goes. All tests are exact.
class Sweep {
public:
    Sweep(std::span<const Point> points, std::span<const std::size_t> ring_ends)
        : points_(points), next_(points.size()), previous_(points.size()) {
        std::size_t start = 0;
        for (const std::size_t end : ring_ends) {
            for (std::size_t i = start; i < end; ++i) {
                next_[i] = static_cast<Index>(i + 1 == end ? start : i + 1);
                previous_[next_[i]] = static_cast<Index>(i);
            }
            start = end;
        }
    }

    std::vector<Triangle> run() {
        std::vector<Index> order(points_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, [&](Index a, Index b) { return is_above(a, b); });
        for (const Index point : order) visit(point);
        return std::move(triangles_);
    }

private:
    [[nodiscard]] bool is_above(Index a, Index b) const {
        return std::tuple(points_[a].y, points_[a].x, a) < std::tuple(points_[b].y, points_[b].x, b);
    }
    /// Positive if the way from `a` through `b` to `c` turns left.
    [[nodiscard]] std::int64_t turn(Index a, Index b, Index c) const {
        return cross(points_[c] - points_[b], points_[b] - points_[a]);
    }

    /// With the inside on its left, a ring runs down the left side of a gap and up its right.
    void visit(Index point) {
        const auto gap = std::ranges::partition_point(
            gaps_, [&](const Gap& each) { return turn(each.right, previous_[each.right], point) > 0; });
        const bool comes_down = is_above(previous_[point], point);
        const bool goes_up = is_above(next_[point], point);
        const bool is_convex = turn(previous_[point], point, next_[point]) > 0;
        if (!comes_down && !goes_up && is_convex) {
            gaps_.insert(gap, {point, point, {{{point}}}});
        } else if (gap == gaps_.end()) {
            return;  // only if rings cross
        } else if (!comes_down && !goes_up) {
            split(gap, point);
        } else if (comes_down != goes_up) {
            advance(*gap, point, comes_down ? Hand::left : Hand::right);
        } else if (is_convex || gap + 1 == gaps_.end()) {
            for (Funnel& funnel : gap->funnels) fan(funnel, point);
            gaps_.erase(gap);
        } else {
            advance(*gap, point, Hand::right);
            advance(gap[1], point, Hand::left);
            gap->right = gap[1].right;
            gap->funnels.push_back(std::move(gap[1].funnels.front()));
            gaps_.erase(gap + 1);
        }
    }

    void advance(Gap& gap, Index point, Hand hand) {
        if (gap.funnels.size() == 2) {
            const auto ended = gap.funnels.begin() + (hand == Hand::left ? 0 : 1);
            fan(*ended, point);
            gap.funnels.erase(ended);
        }
        add(gap.funnels.front(), point, hand);
        (hand == Hand::left ? gap.left : gap.right) = point;
    }

    void split(std::vector<Gap>::iterator gap, Index point) {
        auto& funnels = gap->funnels;
        // The point is joined to the latest one of the gap, which starts a new piece on its own side.
        if (funnels.size() == 1)
            funnels.insert(funnels.begin() + (funnels[0].hand == Hand::left ? 0 : 1), {{funnels[0].chain.back()}});
        Gap right{gap->left, gap->right, {std::move(funnels.back())}};
        funnels.pop_back();
        advance(*gap, point, Hand::right);
        advance(right, point, Hand::left);
        gaps_.insert(gap + 1, std::move(right));
    }

    void add(Funnel& funnel, Index point, Hand hand) {
        auto& chain = funnel.chain;
        if (hand != funnel.hand) {
            fan(funnel, point);
            chain.erase(chain.begin(), chain.end() - 1);
            funnel.hand = hand;
        }
        while (chain.size() >= 2 && turn(chain.end()[-2], chain.back(), point) * (hand == Hand::left ? 1 : -1) > 0) {
            emit(chain.end()[-2], chain.back(), point, hand);
            chain.pop_back();
        }
        chain.push_back(point);
    }

    void fan(const Funnel& funnel, Index point) {
        for (std::size_t i = 1; i < funnel.chain.size(); ++i)
            emit(funnel.chain[i - 1], funnel.chain[i], point, funnel.hand);
    }

    void emit(Index upper, Index lower, Index point, Hand hand) {
        triangles_.push_back(hand == Hand::left ? Triangle{upper, lower, point} : Triangle{lower, upper, point});
    }

    std::span<const Point> points_;
    std::vector<Index> next_;
    std::vector<Index> previous_;
    std::vector<Gap> gaps_;
    std::vector<Triangle> triangles_;
};

}  // namespace

std::vector<Triangle> triangulate(std::span<const Point> points, std::span<const std::size_t> ring_ends) {
    return Sweep(points, ring_ends).run();
}

}  // namespace mapbake
