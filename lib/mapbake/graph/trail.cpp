#include "mapbake/graph/trail.hpp"

#include <algorithm>
#include <utility>

#include "mapbake/graph/tangle.hpp"

namespace mapbake {
namespace {

using trails::Incidence;

/// Some edges, and the stretches that go on from their ends.
struct Stretch {
    int length = 0;
    /// A range of `TrailFinder::stretch_edges_`.
    std::size_t first = 0;
    std::size_t end = 0;
    /// Stretch 0 is empty.
    std::array<int, 2> tails{};
};

/// A trail crosses a bridge at most once. So the network is cut at its bridges into a tree of tangles and lone
/// vertices (Tarjan's low links), and each of those is solved with what hangs from it.
class TrailFinder {
public:
    TrailFinder(std::span<const Vec> vertices, std::span<const Edge> edges)
        : positions_(vertices), incidence_(vertices.size(), edges), marks_(vertices.size()) {}

    /// In no order.
    std::vector<int> longest() {
        for (int vertex = 0; std::cmp_less(vertex, marks_.size()); ++vertex) {
            if (marks_[vertex].time == 0) explore(vertex);
        }
        std::vector<int> edges;
        for (std::vector<int> open{best_}; !open.empty();) {
            const Stretch& stretch = stretches_[open.back()];
            open.pop_back();
            edges.insert(edges.end(), stretch_edges_.begin() + stretch.first, stretch_edges_.begin() + stretch.end);
            std::ranges::copy_if(stretch.tails, std::back_inserter(open), [](int tail) { return tail != 0; });
        }
        return edges;
    }

private:
    struct Mark {
        int time = 0;
        int low = 0;
        /// The edge by which it was reached, and the vertex before that.
        Incidence::Way back{-1, -1};
        int ways_tried = 0;
        /// Its number in its tangle, once that is known.
        int place = -1;
        /// The two longest stretches that leave it by bridges.
        std::array<int, 2> tails{};
    };

    void explore(int root) {
        enter(root, {-1, -1});
        for (int vertex = root; vertex >= 0;) {
            Mark& mark = marks_[vertex];
            if (const auto ways = incidence_.at(vertex); std::cmp_less(mark.ways_tried, ways.size())) {
                const auto [edge, to] = ways[mark.ways_tried++];
                if (marks_[to].time == 0) {
                    enter(to, {edge, vertex});
                    vertex = to;
                } else if (edge != mark.back.edge) {
                    mark.low = std::min(mark.low, marks_[to].time);
                }
                continue;
            }
            if (mark.low == mark.time) settle(vertex);
            vertex = mark.back.to;
            if (vertex >= 0) marks_[vertex].low = std::min(marks_[vertex].low, mark.low);
        }
    }

    void enter(int vertex, Incidence::Way back) {
        ++clock_;
        marks_[vertex] = {clock_, clock_, back};
        open_.push_back(vertex);
    }

    /// Solves the tangle that was entered at `head`, and hangs it from the vertex before.
    void settle(int head) {
        const auto first = std::find(open_.rbegin(), open_.rend(), head).base() - 1;
        const Mark& mark = marks_[head];
        const bool has_ring = std::ranges::count(incidence_.at(head), head, &Incidence::Way::to) > 0;
        const auto [anywhere, from_head] = first + 1 != open_.end() || has_ring
                                               ? solve_tangle({first, open_.end()})
                                               : std::array{add_stretch({}, mark.tails), mark.tails[0]};
        open_.erase(first, open_.end());
        if (length_of(anywhere) > length_of(best_)) best_ = anywhere;
        if (mark.back.to < 0) return;
        int hung = add_stretch(std::array{mark.back.edge}, {from_head, 0});
        for (int& tail : marks_[mark.back.to].tails) {
            if (length_of(hung) > length_of(tail)) std::swap(hung, tail);
        }
    }

    /// The longest stretch through `members`, and the longest from the first of them.
    std::array<int, 2> solve_tangle(std::span<const int> members) {
        trails::Tangle tangle;
        std::vector<int> edge_ids;
        for (const int vertex : members) {
            Mark& mark = marks_[vertex];
            mark.place = static_cast<int>(tangle.positions.size());
            tangle.positions.push_back(positions_[vertex]);
            tangle.tails.push_back({length_of(mark.tails[0]), length_of(mark.tails[1])});
            for (const auto [edge, to] : incidence_.at(vertex)) {
                const int place = marks_[to].place;
                if (place < 0 || place > mark.place || members[place] != to) continue;
                tangle.edges.push_back({place, mark.place});
                edge_ids.push_back(edge);
            }
        }
        trails::TangleSweep sweep(tangle, steps_);
        const auto longest_from = [&](int start) {
            trails::TangleTrail trail = sweep.longest(start);
            for (int& edge : trail.edges) edge = edge_ids[edge];
            std::array<int, 2> tails{};
            for (std::size_t i = 0; i < trail.exits.size(); ++i)
                tails.at(i) = marks_[members[trail.exits[i]]].tails.at(trail.exits[i] == trail.exits[0] ? i : 0);
            return add_stretch(trail.edges, tails);
        };
        return {longest_from(-1), marks_[members[0]].back.to < 0 ? 0 : longest_from(0)};
    }

    int add_stretch(std::span<const int> edges, std::array<int, 2> tails) {
        const std::size_t first = stretch_edges_.size();
        stretch_edges_.insert(stretch_edges_.end(), edges.begin(), edges.end());
        stretches_.push_back({static_cast<int>(edges.size()) + length_of(tails[0]) + length_of(tails[1]), first,
                              stretch_edges_.size(), tails});
        return static_cast<int>(stretches_.size()) - 1;
    }

    [[nodiscard]] int length_of(int stretch) const { return stretches_[stretch].length; }

    std::span<const Vec> positions_;
    Incidence incidence_;
    std::vector<Mark> marks_;
    /// The vertices whose tangle is not yet whole.
    std::vector<int> open_;
    int clock_ = 0;
    std::vector<Stretch> stretches_{1};
    std::vector<int> stretch_edges_;
    int best_ = 0;
    std::int64_t steps_ = 0;
};

/// Hierholzer's walk over the `chosen` of `edges`.
std::vector<int> in_walking_order(std::size_t vertex_count, std::span<const Edge> edges, std::span<const int> chosen) {
    if (chosen.empty()) return {};
    std::vector<Edge> own;
    std::vector<bool> is_odd(vertex_count);
    for (const int edge : chosen) {
        for (const int end : own.emplace_back(edges[edge])) is_odd[end].flip();
    }
    const Incidence incidence(vertex_count, own);
    const auto odd = std::find(is_odd.begin(), is_odd.end(), true);
    std::vector<Incidence::Way> walk{{-1, odd != is_odd.end() ? static_cast<int>(odd - is_odd.begin()) : own[0][0]}};
    std::vector<bool> is_walked(own.size());
    std::vector<int> order;
    while (order.size() < own.size()) {
        const auto ways = incidence.at(walk.back().to);
        const auto way = std::ranges::find_if(ways, [&](Incidence::Way next) { return !is_walked[next.edge]; });
        if (way != ways.end()) {
            is_walked[way->edge] = true;
            walk.push_back(*way);
        } else {
            order.push_back(chosen[walk.back().edge]);
            walk.pop_back();
        }
    }
    if (order.front() > order.back()) std::ranges::reverse(order);
    return order;
}

}  // namespace

std::vector<int> longest_trail(std::span<const Vec> vertices, std::span<const Edge> edges) {
    return in_walking_order(vertices.size(), edges, TrailFinder(vertices, edges).longest());
}

}  // namespace mapbake
