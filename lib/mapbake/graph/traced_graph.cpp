#include "mapbake/graph/traced_graph.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace mapbake {
namespace {

/// Paths are for drawing on, so they are coarser than the exported polygons.
constexpr double path_tolerance = 0.2 * units_per_pixel;

/// For a shorter file. Nothing is rounded onto the map's edge, where no border runs but the seam.
int to_tenths(int coordinate, int side) {
    constexpr int tenth = units_per_pixel / 10;
    const int rounded = (coordinate + tenth / 2) / tenth * tenth;
    return rounded > 0 && rounded < side * units_per_pixel ? rounded : coordinate;
}

/// For each junction, the one that stands for it: on the seam, the one on the map's left side.
std::vector<int> join_seam(const Borders& borders) {
    std::vector<int> same(borders.junctions.size());
    std::map<int, int> left_by_y;
    for (int junction = 0; std::cmp_less(junction, same.size()); ++junction) {
        if (borders.wrap && borders.junctions[junction].x == 0)
            left_by_y.emplace(borders.junctions[junction].y, junction);
    }
    for (int junction = 0; std::cmp_less(junction, same.size()); ++junction) {
        const Point point = borders.junctions[junction];
        const auto left = point.x == borders.width * units_per_pixel ? left_by_y.find(point.y) : left_by_y.end();
        same[junction] = left == left_by_y.end() ? junction : left->second;
    }
    return same;
}

class GraphBuilder {
public:
    explicit GraphBuilder(const Borders& borders)
        : borders_(borders),
          same_(join_seam(borders)),
          leaving_(same_.size()),
          sites_(same_.size(), -1),
          is_used_(borders.arcs.size()) {
        for (int index = 0; std::cmp_less(index, borders.arcs.size()); ++index) {
            const Arc& arc = borders.arcs[index];
            is_used_[index] = !arc.is_border() || (arc.right == outside && borders.junctions[arc.from].x != 0);
            if (is_used_[index]) continue;
            for (const ArcRef ref : {index, ~index}) leaving_[start_of(ref)].push_back(ref);
        }
    }

    Graph build() {
        for (const Face& face : borders_.faces) {
            if (graph_.cells.empty() || graph_.cells.back().id != face.id) graph_.cells.push_back({face.id});
        }
        // Where only two arcs meet, the seam has cut one border in two. What is left after the others is rings.
        for (const bool takes_rings : {false, true}) {
            for (const auto& refs : leaving_) {
                for (const ArcRef ref : refs) {
                    if (!is_used_[index_of(ref)] && (takes_rings || refs.size() != 2)) add_road(ref);
                }
            }
        }
        graph_.link();
        return std::move(graph_);
    }

private:
    [[nodiscard]] int start_of(ArcRef ref) const { return same_[borders_.start_of(ref)]; }

    int site_at(int junction) {
        if (sites_[junction] < 0) {
            sites_[junction] = static_cast<int>(graph_.sites.size());
            graph_.sites.push_back({in_pixels(borders_.junctions[junction])});
        }
        return sites_[junction];
    }

    void add_road(ArcRef ref) {
        const Arc& first = borders_.arcs[index_of(ref)];
        Road road{.sites = {site_at(start_of(ref))}, .cells = {first.left, first.neighbour()}};
        RoadPath path{.left = ref < 0 ? first.neighbour() : first.left};
        int end = 0;
        while (!is_used_[index_of(ref)]) {
            is_used_[index_of(ref)] = true;
            const std::vector<Point> points = borders_.polygon(ref);
            for (std::size_t i = 1; i < points.size(); ++i) road.length += length(in_pixels(points[i] - points[i - 1]));
            extend(path, ref);
            end = start_of(~ref);
            if (leaving_[end].size() == 2) ref = leaving_[end][leaving_[end][0] == ~ref ? 1 : 0];
        }
        road.sites[1] = site_at(end);
        graph_.roads.push_back(road);
        graph_.paths.push_back(std::move(path));
    }

    void extend(RoadPath& path, ArcRef ref) const {
        const Point start = borders_.junctions[borders_.start_of(ref)];
        if (path.lines.empty() || path.lines.back().back() != start) path.lines.push_back({start});
        std::vector<Point>& line = path.lines.back();
        const std::size_t first = line.size();
        borders_.for_each_curve(ref,
                                [&](Point from, const Curve& curve) { flatten(from, curve, path_tolerance, line); });
        for (std::size_t i = first; i + 1 < line.size(); ++i)
            line[i] = {to_tenths(line[i].x, borders_.width), to_tenths(line[i].y, borders_.height)};
    }

    const Borders& borders_;
    std::vector<int> same_;
    std::vector<std::vector<ArcRef>> leaving_;
    std::vector<int> sites_;
    std::vector<bool> is_used_;
    Graph graph_;
};

}  // namespace

Graph traced_graph(const Borders& borders) {
    return GraphBuilder(borders).build();
}

}  // namespace mapbake
