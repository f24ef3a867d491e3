#include "mapbake/export/meshes.hpp"

#include <algorithm>
#include <utility>

#include "mapbake/core/parallel.hpp"

namespace mapbake {

void add_fill(Mesh& mesh, const Borders& borders, const Face& face) {
    std::vector<Point> points;
    std::vector<std::size_t> ring_ends;
    for (const Ring& ring : face.rings) {
        const std::vector<Point> polygon = borders.polygon(ring);
        points.insert(points.end(), polygon.begin() + 1, polygon.end());
        ring_ends.push_back(points.size());
    }
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Point point : points) {
        const Vec position = in_pixels(point);
        mesh.vertices.push_back({position, {position.x / borders.width, position.y / borders.height}, {face.id, 0}});
    }
    for (const auto& [a, b, c] : triangulate(points, ring_ends))
        mesh.triangles.push_back({first + a, first + b, first + c});
}

namespace {

class RibbonBuilder {
public:
    RibbonBuilder(Mesh& mesh, const Arc& arc, double width)
        : mesh_(mesh), ids_{arc.left, arc.neighbour()}, half_width_(width / 2) {}

    void build(const std::vector<Point>& points, bool is_ring) {
        const std::size_t last = points.size() - 1;
        const auto way = [&](std::size_t from) { return in_pixels(points[from + 1] - points[from]); };
        for (std::size_t i = 0; i <= last; ++i) {
            const Vec centre = in_pixels(points[i]);
            const Vec in = way(i > 0 ? i - 1 : (is_ring ? last - 1 : 0));
            const Vec out = way(i < last ? i : (is_ring ? 0 : last - 1));
            if (i > 0) distance_ += length(in);
            if (i == 0 && !is_ring) add_cap(centre, unit(out), -1);
            add_join(centre, in, out);
            if (i == last && !is_ring) add_cap(centre, unit(in), 1);
        }
    }

private:
    /// Ends that overlap at a junction leave no notch there.
    void add_cap(Vec centre, Vec heading, int way) {
        const Vec tip = centre + heading * (0.87 * way * half_width_);
        const Vec aside = to_the_right(heading) * (0.5 * half_width_);
        add_rung(tip - aside, tip + aside, 0.87 * way * half_width_);
    }

    void add_join(Vec centre, Vec in, Vec out) {
        const Vec before = to_the_right(unit(in));
        const Vec after = to_the_right(unit(out));
        const double cosine = dot(before, after);
        const Vec mitre = (before + after) * (half_width_ / std::max(1 + cosine, 0.4));
        if (cosine > -0.05) return add_rung(centre - mitre, centre + mitre);
        // Past a right angle a mitre would be a spike, so the outer side is cut off.
        for (const Vec normal : {before, after}) {
            cross(in, out) > 0 ? add_rung(centre - normal * half_width_, centre + mitre)
                               : add_rung(centre - mitre, centre + normal * half_width_);
        }
    }

    void add_rung(Vec left, Vec right, double ahead = 0) {
        // In a bend that is tighter than the ribbon is wide, the inner side would run backwards and fold. It waits
        // instead.
        if (has_rung_) {
            const Vec old_left = mesh_.vertices.end()[-2].position;
            const Vec old_right = mesh_.vertices.back().position;
            if (cross(old_right - old_left, left - old_left) > 0) left = old_left;
            if (cross(old_right - left, right - left) > 0) right = old_right;
        }
        const auto next = static_cast<std::uint32_t>(mesh_.vertices.size());
        mesh_.vertices.push_back({left, {distance_ + ahead, 0}, ids_});
        mesh_.vertices.push_back({right, {distance_ + ahead, 1}, ids_});
        if (std::exchange(has_rung_, true))
            mesh_.triangles.insert(mesh_.triangles.end(), {{next - 2, next - 1, next}, {next, next - 1, next + 1}});
    }

    Mesh& mesh_;
    std::array<std::uint32_t, 2> ids_;
    double half_width_;
    double distance_ = 0;
    bool has_rung_ = false;
};

MeshPiece piece_of(const Mesh& mesh) {
    const auto narrowed = [](Vec v) { return std::array{static_cast<float>(v.x), static_cast<float>(v.y)}; };
    MeshPiece piece{.triangles = mesh.triangles};
    piece.vertices.reserve(mesh.vertices.size());
    for (const auto& [position, uv, ids] : mesh.vertices) {
        piece.vertices.push_back({narrowed(position), narrowed(uv)});
        piece.box.add(position);
        if (piece.owners.empty() || piece.owners.back().ids != ids) piece.owners.push_back({.ids = ids});
        piece.owners.back().end = piece.vertices.size();
    }
    return piece;
}

}  // namespace

void add_ribbon(Mesh& mesh, const Borders& borders, int arc, double width) {
    RibbonBuilder(mesh, borders.arcs[arc], width)
        .build(borders.polygon(arc), borders.arcs[arc].from == borders.arcs[arc].to);
}

Primitive::Primitive(std::size_t count, const std::function<void(Mesh&, std::size_t)>& add) {
    std::vector<Mesh> spares(thread_count());
    pipeline_in_batches(
        count, 256,
        [&](std::size_t first, std::size_t end, int worker) {
            // Next to each other in `spares`, the threads' meshes would share a cache line.
            Mesh mesh = std::move(spares[worker]);
            mesh.vertices.clear();
            mesh.triangles.clear();
            for (std::size_t index = first; index < end; ++index) add(mesh, index);
            MeshPiece piece = piece_of(mesh);
            spares[worker] = std::move(mesh);
            return piece;
        },
        [&](MeshPiece piece) {
            piece.first = static_cast<std::uint32_t>(vertices);
            vertices += piece.vertices.size();
            triangles += piece.triangles.size();
            box.add(piece.box);
            pieces.push_back(std::move(piece));
        });
}

}  // namespace mapbake
