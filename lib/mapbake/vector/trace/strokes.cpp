#include "mapbake/vector/trace/strokes.hpp"

#include <algorithm>

#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/vector/trace/straight_run.hpp"

namespace mapbake::tracing {
namespace {

/// An arc as it leaves a junction.
struct Exit {
    ArcRef ref = no_arc;
    /// Over its first steps, or all of it if it is a line.
    Vec chord;
    bool is_long_line = false;
};

Exit exit_of(const Lattice& lattice, ArcRef ref) {
    const auto steps = lattice.steps_of(index_of(ref));
    const std::size_t count = std::min<std::size_t>(steps.size(), 10);
    Point chord;
    for (const Step step : ref < 0 ? steps.last(count) : steps.first(count))
        chord = chord + offset_of(ref < 0 ? step + 2 : step);
    StraightRun run;
    const bool is_long_line =
        steps.size() >= 6 && std::cmp_equal(extend_along(run, steps.subspan(1, steps.size() - 2)), steps.size() - 2);
    return {ref, is_long_line ? run.chord() * (ref < 0 ? -1 : 1) : to_vec(chord), is_long_line};
}

/// For each arc and direction, the one that carries on from its end.
class Continuations {
public:
    explicit Continuations(const Lattice& lattice)
        : lattice_(lattice),
          count_(static_cast<int>(lattice.borders.arcs.size())),
          links_(std::size_t{2} * count_),
          exits_(lattice.true_junctions) {
        for_each_in_batches(links_.size(), [&](std::size_t index, int /*worker*/) {
            const ArcRef ref = static_cast<int>(index) - count_;
            if (lattice.borders.start_of(ref) >= lattice.true_junctions) {
                links_[index] = {ref};
            } else if (lattice.borders.arcs[index_of(ref)].right != outside) {
                exits_[junction_of(ref)].at(lattice.first_direction(ref)) = exit_of(lattice, ref);
            }
        });
        for_each_in_batches(exits_.size(), [&](std::size_t junction, int /*worker*/) {
            if (lattice.is_rectangle_corner[junction]) return;
            auto exits = exits_[junction];
            // Two that meet alone are one border, cut by the seam.
            const bool is_cut = std::ranges::count(exits, no_arc, &Exit::ref) == 2;
            while (pair_straightest(exits, is_cut)) {
            }
        });
    }

    [[nodiscard]] ArcRef after(ArcRef ref) const { return links_[ref + count_].next; }
    [[nodiscard]] bool bends_after(ArcRef ref) const { return links_[ref + count_].is_bend; }

private:
    struct Link {
        ArcRef next = no_arc;
        bool is_bend = false;
    };

    [[nodiscard]] int junction_of(ArcRef ref) const {
        return shared_junction(lattice_, lattice_.borders.start_of(ref));
    }

    /// The cosine of the turn from `from` into `to`. An arc of a few steps has no direction of its own, so it is taken
    /// together with whichever arc beyond it lies straightest.
    [[nodiscard]] double straightness(const Exit& from, const Exit& to) const {
        const bool is_short = lattice_.steps_of(index_of(to.ref)).size() <= 3;
        if (!is_short) return -dot(unit(from.chord), unit(to.chord));
        double best = -1;
        for (const Exit& beyond : exits_[junction_of(~to.ref)]) {
            if (beyond.ref == no_arc || beyond.ref == ~to.ref) continue;
            const double reach = std::min(length(beyond.chord), 7.0);
            const Vec both = to.chord + unit(beyond.chord) * reach;
            // A way that doubles back must not count for where it ends up.
            best = std::max(best,
                            -dot(unit(from.chord), both) / std::max(length(both), 0.85 * (length(to.chord) + reach)));
        }
        return best;
    }

    bool pair_straightest(std::array<Exit, 4>& exits, bool is_cut) {
        // The cosines of the sharpest turns that still flow, and of those that need no tight bend. Between two
        // straight lines, a slight turn is a real corner.
        constexpr double between_curves = 0.6;
        constexpr double between_lines = 0.9;
        constexpr double gentle = 0.93;
        std::pair<Exit*, Exit*> best{};
        double straightest = -2;
        for (Exit& a : exits) {
            for (Exit& b : exits) {
                // Each pair once, with the shorter arc second.
                const auto rank = [&](const Exit& exit) {
                    return std::pair(lattice_.steps_of(index_of(exit.ref)).size(), exit.ref);
                };
                if (a.ref == no_arc || b.ref == no_arc || rank(a) <= rank(b)) continue;
                const double cosine = is_cut ? 1 : straightness(a, b);
                if (cosine <= std::max(straightest, a.is_long_line && b.is_long_line ? between_lines : between_curves))
                    continue;
                straightest = cosine;
                best = {&a, &b};
            }
        }
        if (best.first == nullptr) return false;
        links_[~best.first->ref + count_] = {best.second->ref, straightest < gentle};
        links_[~best.second->ref + count_] = {best.first->ref, straightest < gentle};
        *best.first = *best.second = {};
        return true;
    }

    const Lattice& lattice_;
    int count_;
    std::vector<Link> links_;
    std::vector<std::array<Exit, 4>> exits_;
};

void append_arc(const Lattice& lattice, ArcRef ref, Stroke& stroke) {
    const auto steps = lattice.steps_of(index_of(ref));
    const int junction = lattice.borders.start_of(ref);
    if (junction < lattice.true_junctions) stroke.pins.push_back({stroke.size(), shared_junction(lattice, junction)});
    if (ref >= 0) {
        stroke.steps.insert(stroke.steps.end(), steps.begin(), steps.end());
        return;
    }
    // Backwards, a step leaves the corner that the next one left before.
    Step next = steps.front();
    for (std::size_t i = steps.size(); i-- > 0;) {
        const Step step = steps[i];
        const int flags = std::exchange(next, step) & (shares_cell | rectangle_corner);
        stroke.steps.push_back(static_cast<Step>(direction_of(step + 2) | flags));
    }
}

/// Gives a stroke that has only its arcs their steps, corners and pins.
void lay_out(const Lattice& lattice, const Continuations& continuations, Stroke& stroke) {
    std::size_t size = 0;
    for (const ArcRef ref : stroke.arcs) size += lattice.steps_of(index_of(ref)).size();
    stroke.steps.reserve(size);
    stroke.pins.reserve(stroke.arcs.size() + 1);
    for (const ArcRef ref : stroke.arcs) append_arc(lattice, ref, stroke);
    stroke.start_from(lattice.borders.junctions[lattice.borders.start_of(stroke.arcs.front())]);
    if (stroke.pins.empty()) return;
    for (std::size_t i = 0; i < stroke.arcs.size(); ++i)
        stroke.pins[i].is_bend = continuations.bends_after(~stroke.arcs[i]);
    stroke.pins.push_back({stroke.size(), shared_junction(lattice, lattice.borders.start_of(~stroke.arcs.back()))});
    stroke.pins.back().is_bend = stroke.pins.front().is_bend;
    stroke.pins.front().is_sharp = stroke.pins.back().is_sharp = !stroke.is_closed;
}

}  // namespace

int shared_junction(const Lattice& lattice, int junction) {
    const Point corner = lattice.borders.junctions[junction];
    return lattice.borders.wrap && corner.x == lattice.borders.width ? lattice.junction_at({0, corner.y}) : junction;
}

void Stroke::start_from(Point corner) {
    corners.resize(steps.size() + 1);
    corners.front() = corner;
    std::ranges::transform(steps, corners.begin() + 1, [&](Step step) { return corner = corner + offset_of(step); });
}

Stroke Stroke::unrolled(int margin) const {
    Stroke open;
    open.steps.resize(size() + 2 * margin);
    int from = wrap_around(-margin, size());
    for (Step& step : open.steps) step = steps[std::exchange(from, from + 1 == size() ? 0 : from + 1)];
    Point corner = corners.front();
    for (const Step step : std::span(open.steps).first(margin)) corner = corner - offset_of(step);
    open.start_from(corner);
    for (int start = margin - round_up(margin, size()); !pins.empty() && start <= open.size(); start += size()) {
        for (Pin pin : std::span(pins).first(pins.size() - 1)) {
            pin.index += start;
            if (pin.index >= 0 && pin.index <= open.size()) open.pins.push_back(pin);
        }
    }
    return open;
}

std::vector<Stroke> make_strokes(const Lattice& lattice) {
    const Continuations continuations(lattice);
    const auto& arcs = lattice.borders.arcs;
    std::vector<bool> is_used(arcs.size());
    std::vector<Stroke> strokes;
    for (int arc = 0; std::cmp_less(arc, arcs.size()); ++arc) {
        if (is_used[arc] || arcs[arc].right == outside) continue;
        Stroke& stroke = strokes.emplace_back();
        ArcRef backwards = ~arc;
        while (!stroke.is_closed && continuations.after(backwards) != no_arc) {
            backwards = continuations.after(backwards);
            stroke.is_closed = backwards == ~arc;
        }
        ArcRef ref = ~backwards;
        do {
            is_used[index_of(ref)] = true;
            stroke.arcs.push_back(ref);
            ref = continuations.after(ref);
        } while (ref != no_arc && ref != ~backwards);
    }
    for_each_in_batches(strokes.size(),
                        [&](std::size_t index, int /*worker*/) { lay_out(lattice, continuations, strokes[index]); });
    return strokes;
}

}  // namespace mapbake::tracing
