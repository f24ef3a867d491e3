#include "mapbake/vector/dissolve.hpp"

#include <algorithm>

#include "mapbake/core/disjoint_sets.hpp"

namespace mapbake {
namespace {

class Dissolver {
public:
    Dissolver(const Borders& borders, const std::function<std::uint32_t(std::uint32_t)>& group_of)
        : borders_(borders),
          count_(static_cast<int>(borders.arcs.size())),
          sides_(std::size_t{2} * count_),
          parts_(borders.faces.size()),
          merged_of_part_(borders.faces.size(), -1),
          depth_at_junction_(borders.junctions.size(), -1) {
        for (std::size_t face = 0; face < borders.faces.size(); ++face) {
            const std::uint32_t group = group_of(borders.faces[face].id);
            for (const Ring& ring : borders.faces[face].rings) {
                for (std::size_t i = 0; i < ring.size(); ++i)
                    side(ring[i]) = {static_cast<int>(face), group, ring[(i + 1) % ring.size()]};
            }
        }
        for (int arc = 0; arc < count_; ++arc) {
            if (is_inner(arc)) parts_.join(side(arc).face, side(~arc).face);
        }
    }

    std::vector<Face> dissolve() {
        for (ArcRef first = -count_; first < count_; ++first) {
            if (side(first).face >= 0 && !side(first).is_used && !is_inner(first)) walk_from(first);
        }
        std::erase_if(merged_, [](const Face& face) { return face.rings.front().empty(); });
        std::ranges::stable_sort(merged_, {}, &Face::id);
        return std::move(merged_);
    }

private:
    /// What lies on the left of an arc in one direction.
    struct Side {
        int face = -1;
        std::uint32_t group = 0;
        ArcRef next = no_arc;
        bool is_used = false;
    };

    Side& side(ArcRef ref) { return sides_[ref + count_]; }
    bool is_inner(ArcRef ref) {
        return side(ref).face >= 0 && side(~ref).face >= 0 && side(ref).group == side(~ref).group;
    }

    /// A walk that comes back to a junction has closed a ring, such as a hole that touches the outline there.
    void walk_from(ArcRef ref) {
        Ring walk;
        while (!side(ref).is_used) {
            side(ref).is_used = true;
            depth_at_junction_[borders_.start_of(ref)] = static_cast<int>(walk.size());
            walk.push_back(ref);
            if (const int depth = depth_at_junction_[borders_.start_of(~ref)]; depth >= 0) {
                add_ring({walk.begin() + depth, walk.end()});
                walk.resize(depth);
            }
            for (ref = side(ref).next; is_inner(ref);) ref = side(~ref).next;
        }
    }

    void add_ring(Ring ring) {
        for (const ArcRef ref : ring) depth_at_junction_[borders_.start_of(ref)] = -1;
        const Side& first = side(ring.front());
        int& index = merged_of_part_[parts_.find(first.face)];
        if (index < 0) {
            index = static_cast<int>(merged_.size());
            merged_.push_back({first.group, {{}}});
        }
        auto& rings = merged_[index].rings;
        (ring_area(borders_.polygon(ring)) > 0 ? rings.front() : rings.emplace_back()) = std::move(ring);
    }

    const Borders& borders_;
    int count_;
    std::vector<Side> sides_;
    DisjointSets parts_;
    std::vector<int> merged_of_part_;
    std::vector<int> depth_at_junction_;
    std::vector<Face> merged_;
};

}  // namespace

std::vector<Face> dissolve(const Borders& borders, const std::function<std::uint32_t(std::uint32_t)>& group_of) {
    return Dissolver(borders, group_of).dissolve();
}

std::vector<std::span<const Face>> group_by_id(std::span<const Face> faces) {
    std::vector<std::span<const Face>> groups;
    while (!faces.empty()) {
        const auto end = std::ranges::upper_bound(faces, faces.front().id, {}, &Face::id);
        groups.emplace_back(faces.begin(), end);
        faces = {end, faces.end()};
    }
    return groups;
}

}  // namespace mapbake
