#include "mapbake/vector/trace/pinning.hpp"

#include <algorithm>
#include <optional>

#include "mapbake/core/parallel.hpp"
#include "mapbake/vector/trace/corners.hpp"
#include "mapbake/vector/trace/smoothing.hpp"
#include "mapbake/vector/trace/straight_run.hpp"

namespace mapbake::tracing {
namespace {

/// A pin keeps clear of the pixel centres at its cell's corners, unless a line needs the room.
constexpr double usual_reach = 0.42;
constexpr double longest_reach = 0.495;

/// The point that is nearest to some lines, by least squares. It is an offset from a grid corner.
class Crossing {
public:
    void add(const StraightLine& line, Point corner, double weight) {
        const Vec normal = to_the_right(line.direction);
        x_ = x_ + normal * (weight * normal.x);
        y_ = y_ + normal * (weight * normal.y);
        sum_ = sum_ + normal * (weight * dot(normal, line.point - to_vec(corner)));
    }

    /// The point will lie on this line, the tangent of a curve that flows by, so that the others cannot dent it.
    void hold_on(const StraightLine& line, Point corner) {
        add(line, corner, 1);
        flow_ = {line.point - to_vec(corner), line.direction};
    }

    void add(const Crossing& other) {
        x_ = x_ + other.x_;
        y_ = y_ + other.y_;
        sum_ = sum_ + other.sum_;
        if (!flow_) flow_ = other.flow_;
    }

    [[nodiscard]] bool is_held() const { return flow_.has_value(); }

    [[nodiscard]] Vec solve() const {
        // A weak pull towards the grid corner settles lines that are nearly parallel.
        const Vec x = x_ + Vec{0.08, 0};
        const Vec y = y_ + Vec{0, 0.08};
        if (!flow_) return Vec{cross(sum_, y), cross(x, sum_)} * (1 / cross(x, y));
        const Vec way = flow_->direction;
        const Vec foot = flow_->point - way * dot(flow_->point, way);
        const Vec pull = x * way.x + y * way.y;
        double along = (dot(sum_, way) - dot(pull, foot)) / std::max(dot(pull, way), 0.08);
        for (const auto axis : {&Vec::x, &Vec::y}) {
            const double room = std::max(usual_reach - std::copysign(1.0, way.*axis * along) * foot.*axis, 0.0);
            if (std::abs(way.*axis * along) > room) along = std::copysign(room / std::abs(way.*axis), along);
        }
        return foot + way * along;
    }

private:
    Vec x_;
    Vec y_;
    Vec sum_;
    std::optional<StraightLine> flow_;
};

/// A line is known far better than a curve's end, so the curve gives way.
constexpr double certain = 1e4;

/// A line for the steps from `first` to `last`. The steps at its ends may belong to the corners instead.
std::optional<StraightLine> line_through(const Stroke& stroke, int first, int last) {
    for (const int trim : {0, 1, 2}) {
        const int count = last - first - 2 * trim;
        if (count < 1 + 7 * trim) break;
        StraightRun run;
        if (extend_along(run, std::span(stroke.steps).subspan(first + trim, count)) == count)
            return run.line(stroke.corners[first + trim]);
    }
    return std::nullopt;
}

StraightLine tangent_at(const std::vector<Vec>& points, std::size_t index) {
    return {points[index],
            unit(points[std::min(index + 1, points.size() - 1)] - points[std::max<std::size_t>(index, 1) - 1])};
}

/// Where the stroke would pass each of its pins if it were free.
std::vector<Crossing> estimate_pins(Stroke& stroke, Smoother& smoother) {
    std::vector<Crossing> crossings(stroke.pins.size());
    const auto add_curve = [&](std::size_t pin, const StraightLine& tangent) {
        const Pin& own = stroke.pins[pin];
        const Point corner = stroke.corners[own.index];
        own.is_sharp || own.is_bend ? crossings[pin].add(tangent, corner, own.is_sharp ? 1 : 2)
                                    : crossings[pin].hold_on(tangent, corner);
    };
    smoother.set_ring_size(stroke.is_closed ? stroke.size() : 0);
    if (stroke.is_closed) {
        if (stroke.pins.empty()) return crossings;
        const Stroke open = stroke.unrolled(unrolled_margin);
        const auto& points = smoother.smooth_free(open, 0, open.size());
        for (std::size_t pin = 0; pin + 1 < stroke.pins.size(); ++pin)
            add_curve(pin, tangent_at(points, stroke.pins[pin].index + unrolled_margin));
        return crossings;
    }
    for_each_smooth_stretch(stroke, [&](std::size_t first_pin, std::size_t last_pin) {
        const int first = stroke.pins[first_pin].index;
        const int last = stroke.pins[last_pin].index;
        const auto line = line_through(stroke, first, last);
        const std::vector<Vec>* points = line ? nullptr : &smoother.smooth_free(stroke, first, last);
        for (std::size_t pin = first_pin; pin <= last_pin; ++pin) {
            const int index = stroke.pins[pin].index;
            if (pin < last_pin) stroke.pins[pin].starts_line = line.has_value();
            line ? crossings[pin].add(*line, stroke.corners[index],
                                      last - first >= 8 || stroke.pins[first_pin].junction < 0 ? certain : 1)
                 : add_curve(pin, tangent_at(*points, index - first));
        }
    });
    return crossings;
}

/// Where pins are, and how far they may move.
class Places {
public:
    explicit Places(const Lattice& lattice)
        : lattice_(lattice), borders_(lattice.borders), offsets_(lattice.true_junctions), is_held_(offsets_.size()) {}

    [[nodiscard]] Vec get(const Pin& pin) const { return pin.junction < 0 ? pin.offset : offsets_[pin.junction]; }

    void place(Pin& pin, const Crossing& crossing) {
        set(pin, crossing.solve(), usual_reach);
        if (pin.junction >= 0) is_held_[pin.junction] = crossing.is_held();
    }

    /// A staircase that takes a step exactly on the seam has that step on the frame, where it cannot be smoothed. So
    /// its two ends are drawn together.
    void close_seam_steps() {
        // For each junction on the seam: 1 if a border leaves it eastwards, 2 if westwards, 3 if both.
        std::vector<int> sides(offsets_.size());
        for (const Arc& arc : borders_.arcs) {
            for (const int end : {arc.from, arc.to}) {
                const int x = borders_.junctions[end].x;
                if (arc.right != outside && (x == 0 || x == borders_.width))
                    sides[shared_junction(lattice_, end)] |= x == 0 ? 1 : 2;
            }
        }
        for (int index = 0; std::cmp_less(index, borders_.arcs.size()); ++index) {
            const Arc& arc = borders_.arcs[index];
            if (arc.right != outside || !arc.is_border() || borders_.junctions[arc.from].x != 0 ||
                lattice_.steps_of(index).size() != 1)
                continue;
            if (sides[arc.from] * sides[arc.to] != 2) continue;
            offsets_[arc.from].y = longest_reach;
            offsets_[arc.to].y = -longest_reach;
            is_held_[arc.from] = is_held_[arc.to] = true;
        }
    }

    void push(Pin& pin, Vec way) {
        if (pin.junction < 0 || !is_held_[pin.junction]) set(pin, get(pin) + way, longest_reach);
    }

    std::vector<Vec> take() { return std::move(offsets_); }

private:
    void set(Pin& pin, Vec offset, double reach) {
        if (pin.is_fixed || (pin.junction >= 0 && lattice_.is_rectangle_corner[pin.junction])) return;
        Vec limit{reach, reach};
        if (pin.junction >= 0) {
            // A junction on the frame slides along it. No pixel's centre is in its way, so only the next junction is.
            const Point corner = borders_.junctions[pin.junction];
            const auto room = [&](Point way) {
                int gap = 1;
                while (gap < 8 && !lattice_.has_junction_at(corner + way * gap) &&
                       !lattice_.has_junction_at(corner - way * gap))
                    ++gap;
                return std::max(reach, gap / 2.0 - 0.05);
            };
            if (corner.x == 0 || corner.x == borders_.width) limit = {0, room({0, 1})};
            if (corner.y == 0 || corner.y == borders_.height) limit = {room({1, 0}), 0};
        }
        offset = {std::clamp(offset.x, -limit.x, limit.x), std::clamp(offset.y, -limit.y, limit.y)};
        (pin.junction < 0 ? pin.offset : offsets_[pin.junction]) = in_pixels(to_point(offset));
    }

    const Lattice& lattice_;
    const Borders& borders_;
    std::vector<Vec> offsets_;
    std::vector<bool> is_held_;
};

/// The straight piece of a stroke that starts at a pin.
struct Piece {
    Stroke* stroke;
    std::size_t pin;
};

/// Moves the two ends of `piece` so that it clears the gate that it misses most. False if it missed none.
bool nudge(const Piece& piece, Places& places) {
    Stroke& stroke = *piece.stroke;
    Pin& from = stroke.pins[piece.pin];
    Pin& to = stroke.pins[piece.pin + 1];
    const Vec start = to_vec(stroke.corners[from.index]) + places.get(from);
    const Vec chord = to_vec(stroke.corners[to.index]) + places.get(to) - start;
    const Vec heading = unit(chord);
    double worst = 0;
    Vec worst_gate;
    for (int step = from.index; step < to.index; ++step) {
        const Vec gate = to_vec(stroke.corners[step] + stroke.corners[step + 1]) * 0.5 - start;
        const double aside = cross(heading, gate);
        const double miss = std::abs(aside) - widest_room * dot(heading, to_vec(offset_of(stroke.steps[step])));
        if (miss <= std::abs(worst)) continue;
        worst = std::copysign(miss, aside);
        worst_gate = gate;
    }
    if (worst == 0) return false;
    const double t = std::clamp(dot(worst_gate, chord) / dot(chord, chord), 0.0, 1.0);
    const Vec push =
        to_the_right(heading) * ((1.3 * worst + std::copysign(0.003, worst)) / (t * t + (1 - t) * (1 - t)));
    places.push(from, push * (1 - t));
    places.push(to, push * t);
    return true;
}

/// Lines that share their ends can rarely all be where each would like, so they give way in turns.
void straighten(std::vector<Stroke>& strokes, Places& places) {
    std::vector<Piece> pieces;
    for (Stroke& stroke : strokes) {
        for (std::size_t pin = 0; pin + 1 < stroke.pins.size(); ++pin) {
            if (stroke.pins[pin].starts_line && stroke.pins[pin + 1].index - stroke.pins[pin].index >= 5)
                pieces.push_back({&stroke, pin});
        }
    }
    // A piece that has been at rest for a while is left alone, so that a large map costs no more than its hard cases.
    std::vector<int> last_moved(pieces.size());
    for (int round = 0; round < 60; ++round) {
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            if ((round - last_moved[i] >= 2 && round % 10 != 0) || !nudge(pieces[i], places)) continue;
            last_moved[i] = round;
            // The corner at which a ring was opened stands at both its ends.
            auto& pins = pieces[i].stroke->pins;
            if (pins.front().junction < 0 && pieces[i].pin == 0) pins.back().offset = pins.front().offset;
            if (pins.front().junction < 0 && pieces[i].pin + 2 == pins.size()) pins.front().offset = pins.back().offset;
        }
    }
}

}  // namespace

std::vector<Vec> place_pins(const Lattice& lattice, std::vector<Stroke>& strokes) {
    std::vector<std::vector<Crossing>> sketches(strokes.size());
    std::vector<Smoother> smoothers(thread_count());
    for_each_in_batches(strokes.size(), [&](std::size_t index, int worker) {
        mark_corners(strokes[index]);
        sketches[index] = estimate_pins(strokes[index], smoothers[worker]);
    });
    std::vector<Crossing> junctions(lattice.true_junctions);
    const auto for_each_pin = [&](const auto& visit) {
        for (std::size_t index = 0; index < strokes.size(); ++index) {
            for (std::size_t pin = 0; pin < sketches[index].size(); ++pin)
                visit(strokes[index].pins[pin], sketches[index][pin]);
        }
    };
    for (std::size_t index = 0; index < strokes.size(); ++index) {
        auto& sketch = sketches[index];
        if (sketch.empty() || strokes[index].pins.front().junction >= 0) continue;
        sketch.front().add(sketch.back());
        sketch.back() = sketch.front();
    }
    for_each_pin([&](const Pin& pin, const Crossing& crossing) {
        if (pin.junction >= 0) junctions[pin.junction].add(crossing);
    });
    Places places(lattice);
    for_each_pin(
        [&](Pin& pin, const Crossing& own) { places.place(pin, pin.junction < 0 ? own : junctions[pin.junction]); });
    places.close_seam_steps();
    straighten(strokes, places);
    for_each_pin([&](Pin& pin, const Crossing& /*crossing*/) { pin.offset = places.get(pin); });
    return places.take();
}

}  // namespace mapbake::tracing
