#include "mapbake/board/graph_outlines.hpp"

#include <map>
#include <tuple>
#include <utility>

namespace mapbake {
namespace {

using Polyline = std::vector<Point>;

/// The map's edge, which is no road. Distances along it run from the top left corner, with the map on their left.
class MapFrame {
public:
    explicit MapFrame(const Board& board) : far_(to_point(Vec{1.0 * board.width, 1.0 * board.height})) {}

    [[nodiscard]] std::array<Point, 4> corners() const { return {{{0, 0}, {0, far_.y}, far_, {far_.x, 0}}}; }

    /// -1 for a point that is not on it.
    [[nodiscard]] std::int64_t distance_to(Point point) const {
        const std::int64_t half = std::int64_t{far_.x} + far_.y;
        if (point.x == 0 || point.y == far_.y) return std::int64_t{point.x} + point.y;
        return point.x == far_.x || point.y == 0 ? 2 * half - point.x - point.y : -1;
    }

    [[nodiscard]] bool holds(Point a, Point b) const {
        return (a.x == b.x && (a.x == 0 || a.x == far_.x)) || (a.y == b.y && (a.y == 0 || a.y == far_.y));
    }

    /// Appends the corners between the end of `ring` and `to`.
    void follow(Polyline& ring, Point to) const {
        const std::int64_t first = distance_to(ring.back());
        const bool passes_start = distance_to(to) < first;
        for (const Point corner : corners()) {
            if (distance_to(corner) > first && (passes_start || distance_to(corner) < distance_to(to)))
                ring.push_back(corner);
        }
        for (const Point corner : corners()) {
            if (passes_start && distance_to(corner) < distance_to(to)) ring.push_back(corner);
        }
    }

private:
    Point far_;
};

/// The cell's borders with the cell on their left, less what lies along the seam.
std::vector<Polyline> borders_round(const Graph& graph, const Cell& cell, const MapFrame& frame) {
    std::vector<Polyline> borders;
    for (const int road : cell.roads) {
        for (Polyline line : graph.paths[road].lines) {
            if (graph.paths[road].left != cell.id) std::ranges::reverse(line);
            bool is_open = false;
            for (std::size_t i = 1; i < line.size(); ++i) {
                const bool was_open = std::exchange(is_open, !frame.holds(line[i - 1], line[i]));
                if (is_open && !was_open) borders.push_back({line[i - 1]});
                if (is_open) borders.back().push_back(line[i]);
            }
        }
    }
    return borders;
}

std::vector<Polyline> chain_rings(const std::vector<Polyline>& borders, const MapFrame& frame) {
    // Points inside sort before those on the frame, and those in their order along it.
    const auto key_of = [&](Point point) { return std::tuple(frame.distance_to(point), point.x, point.y); };
    std::multimap<decltype(key_of({})), const Polyline*> unused;
    for (const Polyline& border : borders) unused.emplace(key_of(border.front()), &border);
    std::vector<Polyline> rings;
    while (!unused.empty()) {
        const auto first = unused.begin();
        Polyline& ring = rings.emplace_back(*first->second);
        while (true) {
            const bool is_on_frame = frame.distance_to(ring.back()) >= 0;
            auto next = is_on_frame ? unused.lower_bound(key_of(ring.back())) : unused.find(key_of(ring.back()));
            if (is_on_frame && next == unused.end()) next = unused.lower_bound(key_of({0, 0}));
            if (next == unused.end()) break;
            if (is_on_frame) frame.follow(ring, next->second->front());
            if (next == first) break;
            ring.insert(ring.end(), next->second->begin(), next->second->end());
            unused.erase(next);
        }
        unused.erase(first);
    }
    return rings;
}

void add_polyline(Outline& outline, std::span<const Point> line) {
    outline.move_to(in_pixels(line.front()));
    for (const Point point : line.subspan(1)) outline.line_to(in_pixels(point));
}

/// The part of a fill where `dot(at, way)` is at most `limit` (Sutherland and Hodgman).
Outline clipped(const Outline& outline, Vec way, double limit) {
    Outline part;
    std::vector<Vec> ring;
    const auto nodes = outline.nodes();
    for (std::size_t i = 0, start = 0; i < nodes.size(); ++i) {
        const bool is_last = i + 1 == nodes.size() || nodes[i + 1].role == Outline::Role::start;
        const Vec from = nodes[i].at;
        const Vec step = nodes[is_last ? start : i + 1].at - from;
        const double room = limit - dot(from, way);
        if (room >= 0) ring.push_back(from);
        if ((room >= 0) != (room >= dot(step, way))) ring.push_back(from + step * (room / dot(step, way)));
        if (!is_last) continue;
        if (!ring.empty()) part.add_polygon(ring);
        ring.clear();
        start = i + 1;
    }
    return part;
}

}  // namespace

std::vector<Outline> fill_in_parts(Outline outline, double overlap) {
    constexpr std::size_t most_nodes = 4000;
    std::vector<Outline> parts;
    parts.push_back(std::move(outline));
    for (std::size_t i = 0; i < parts.size();) {
        const Box box = parts[i].box();
        if (parts[i].nodes().size() <= most_nodes || std::max(box.width(), box.height()) < 4 * overlap) {
            ++i;
            continue;
        }
        const Vec way = box.width() > box.height() ? Vec{1, 0} : Vec{0, 1};
        const double middle = dot(box.center(), way);
        parts.push_back(clipped(parts[i], way * -1, overlap - middle));
        parts[i] = clipped(parts[i], way, overlap + middle);
    }
    return parts;
}

std::vector<Outline> path_in_parts(const Outline& outline) {
    // A pen makes many points of each.
    constexpr std::size_t most_nodes = 128;
    std::vector<Outline> parts;
    const auto nodes = outline.nodes();
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        if (nodes[i].role == Outline::Role::start) continue;
        if (nodes[i - 1].role == Outline::Role::start || parts.back().nodes().size() == most_nodes)
            parts.emplace_back().move_to(nodes[i - 1].at);
        parts.back().line_to(nodes[i].at);
    }
    return parts;
}

Outline cell_outline(const Board& board, const Cell& cell) {
    Outline outline;
    if (board.graph.paths.empty() && !cell.sites.empty()) {
        std::vector<Vec> corners;
        for (const int site : cell.sites) corners.push_back(board.graph.sites[site].position);
        std::ranges::sort(corners, {}, [&](Vec at) { return std::atan2(at.y - cell.center.y, at.x - cell.center.x); });
        outline.add_polygon(corners);
        return outline;
    }
    const MapFrame frame(board);
    double area = 0;
    for (const Polyline& ring : chain_rings(borders_round(board.graph, cell, frame), frame)) {
        add_polyline(outline, ring);
        area += ring_area(ring);
    }
    // A cell that has only holes, such as the ocean round some islands, ends at the frame.
    if (area < 0 || board.graph.cells.size() == 1) add_polyline(outline, frame.corners());
    return outline;
}

Outline road_outline(const Graph& graph, int road, double gap) {
    Outline outline;
    if (!graph.paths.empty()) {
        for (const Polyline& line : graph.paths[road].lines) add_polyline(outline, line);
        return outline;
    }
    const Vec from = graph.sites[graph.roads[road].sites[0]].position;
    const Vec to = graph.sites[graph.roads[road].sites[1]].position;
    const Vec inwards = unit(to - from) * std::min(gap, length(to - from) / 3);
    outline.move_to(from + inwards);
    outline.line_to(to - inwards);
    return outline;
}

Vec road_middle(const Graph& graph, int road) {
    const Outline outline = road_outline(graph, road);
    const auto nodes = outline.nodes();
    const auto step_to = [&](std::size_t i) {
        return nodes[i].role == Outline::Role::start ? Vec{} : nodes[i].at - nodes[i - 1].at;
    };
    double rest = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) rest += length(step_to(i)) / 2;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        rest -= length(step_to(i));
        if (rest < 0) return nodes[i].at + unit(step_to(i)) * rest;
    }
    return graph.sites[graph.roads[road].sites[0]].position;
}

double typical_road_length(const Graph& graph) {
    if (graph.roads.empty()) return 0;
    std::vector<double> lengths;
    lengths.reserve(graph.roads.size());
    for (const Road& road : graph.roads) lengths.push_back(road.length);
    const auto middle = lengths.begin() + lengths.size() / 2;
    std::ranges::nth_element(lengths, middle);
    return *middle;
}

}  // namespace mapbake
