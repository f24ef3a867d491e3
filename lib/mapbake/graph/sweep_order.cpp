#include "mapbake/graph/sweep_order.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <queue>
#include <tuple>
#include <utility>

namespace mapbake::trails {
namespace {

struct SweepOrder {
    std::vector<int> vertices;
    /// About the number of partial trails; infinite if the sweep is too wide.
    double cost = std::numeric_limits<double>::infinity();
};

/// Grows from the vertex that is least far along `way`. A vertex that does not widen the cut is taken at once, and
/// otherwise the one least far along; with no `way`, the one that has waited longest.
SweepOrder order_along(const Tangle& tangle, const Incidence& incidence, Vec way) {
    const auto count = static_cast<int>(tangle.positions.size());
    std::vector<int> widening(count);
    for (const auto [a, b] : tangle.edges) {
        for (const int end : {a, b}) widening[end] += a != b ? 1 : 0;
    }
    using Entry = std::tuple<bool, double, int, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
    int clock = 0;
    const auto along = [&](Vec position) { return dot(position, way); };
    const auto offer = [&](int vertex) {
        waiting.emplace(widening[vertex] > 0, along(tangle.positions[vertex]), clock++, vertex);
    };
    offer(static_cast<int>(std::ranges::min_element(tangle.positions, {}, along) - tangle.positions.begin()));
    std::vector<bool> is_taken(count);
    SweepOrder order{.cost = 0};
    for (int width = 0; !waiting.empty();) {
        const int vertex = std::get<3>(waiting.top());
        waiting.pop();
        if (is_taken[vertex]) continue;
        is_taken[vertex] = true;
        width += widening[vertex];
        if (width > trail_limits::width) return {};
        order.vertices.push_back(vertex);
        order.cost += 1 << (3 * width / 2);
        for (const auto [edge, to] : incidence.at(vertex)) {
            if (is_taken[to]) continue;
            widening[to] -= 2;
            offer(to);
        }
    }
    return order;
}

}  // namespace

std::vector<int> choose_order(const Tangle& tangle, const Incidence& incidence) {
    // Along the axes, the diagonals, and the rows of hexes of either orientation.
    constexpr std::array<Vec, 9> ways{{{0, 0}, {1, 0}, {0, 1}, {7, 4}, {7, -4}, {4, 7}, {4, -7}, {1, 1}, {1, -1}}};
    SweepOrder best;
    for (const double sign : {1, -1}) {
        for (const Vec way : ways) {
            if (best.cost < 64.0 * static_cast<double>(tangle.positions.size())) break;
            if (SweepOrder order = order_along(tangle, incidence, way * sign); order.cost < best.cost)
                best = std::move(order);
        }
    }
    return std::move(best.vertices);
}

}  // namespace mapbake::trails
