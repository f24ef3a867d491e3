#include "mapbake/vector/trace/waypoints.hpp"

#include <algorithm>
#include <cstdlib>

#include "mapbake/vector/trace/pinning.hpp"

namespace mapbake::tracing {
namespace {

constexpr int half_pixel = units_per_pixel / 2;

Point to_the_right(Point direction) {
    return {-direction.y, direction.x};
}

/// Where the line through `point` along `heading` crosses the gate of `step`, but no farther than `room` from its
/// middle.
Waypoint at_gate(const Stroke& stroke, int step, Vec point, Vec heading, double room) {
    const Point forwards = offset_of(stroke.steps[step]);
    const Vec middle = to_vec(stroke.corners[step] + stroke.corners[step + 1]) * 0.5;
    const double slant = dot(heading, to_vec(forwards));
    const double aside = std::clamp(cross(heading, point - middle) / std::max(slant, 1e-3), -room, room);
    if (slant < 1e-3) heading = unit(heading + to_vec(forwards) * (0.05 - slant));
    const double edge = (0.5 + room) / 2;
    const double width = std::max(slant, 0.05);
    return {.point = to_point(middle + to_vec(to_the_right(forwards)) * aside),
            .arriving = heading,
            .leaving = heading,
            .cell = step + 1,
            .room_left = static_cast<float>((edge + aside) * width),
            .room_right = static_cast<float>((edge - aside) * width)};
}

class StrokeSampler {
public:
    StrokeSampler(const Stroke& stroke, Smoother& smoother) : stroke_(stroke), smoother_(smoother) {}

    std::vector<Waypoint> plot() {
        course_.reserve(stroke_.steps.size() + stroke_.pins.size() + 1);
        smoother_.set_ring_size(stroke_.is_closed ? stroke_.size() : 0);
        if (stroke_.is_closed) {
            const Stroke open = stroke_.unrolled(unrolled_margin);
            add_smooth(0, stroke_.size(), smoother_.smooth_constrained(open, 0, open.size()), unrolled_margin);
            // The end is the start again, but the unrolled curve is only nearly the same there.
            if (stroke_.pins.empty()) course_.push_back(course_.front());
            if (stroke_.pins.empty()) course_.back().cell = stroke_.size() + 1;
            course_.back().arriving = course_.front().leaving;
            return std::move(course_);
        }
        for_each_smooth_stretch(stroke_, [&](std::size_t first_pin, std::size_t last_pin) {
            const int first = stroke_.pins[first_pin].index;
            const int last = stroke_.pins[last_pin].index;
            if (!stroke_.pins[first_pin].starts_line)
                return add_smooth(first, last, smoother_.smooth_constrained(stroke_, first, last), -first);
            for (std::size_t pin = first_pin; pin < last_pin; ++pin) add_line(stroke_.pins[pin], stroke_.pins[pin + 1]);
        });
        return std::move(course_);
    }

private:
    [[nodiscard]] Waypoint waypoint_at(const Pin& pin, Vec heading = {}) const {
        return {.point = to_point(stroke_.point_of(pin)), .arriving = heading, .cell = pin.index, .pin = &pin};
    }

    void add_pin(const Pin& pin, Vec heading) {
        if (course_.empty() || course_.back().pin != &pin) course_.push_back(waypoint_at(pin, heading));
        course_.back().leaving = heading;
    }

    void add_line(const Pin& from, const Pin& to) {
        const Vec heading = unit(stroke_.point_of(to) - stroke_.point_of(from));
        const std::array line{to_point(stroke_.point_of(to))};
        if (!stays_in_cells(stroke_, waypoint_at(from), waypoint_at(to), line)) {
            // Its ends could not both be put on the line, so it bends a little.
            return add_smooth(from.index, to.index, smoother_.smooth_constrained(stroke_, from.index, to.index),
                              -from.index);
        }
        add_pin(from, heading);
        for (int step = from.index; step < to.index; ++step)
            course_.push_back(at_gate(stroke_, step, stroke_.point_of(from), heading, widest_room));
        add_pin(to, heading);
    }

    /// `points[index + shift]` is the smoothed point of the grid corner `index`.
    void add_smooth(int first, int last, const std::vector<Vec>& points, int shift) {
        auto pins = pins_between(stroke_, first, last);
        for (int index = first; index <= last; ++index) {
            const std::size_t at = index + shift;
            const Vec ahead = points[std::min(at + 1, points.size() - 1)];
            if (!pins.empty() && pins.front().index == index) {
                add_pin(pins.front(), unit(ahead - points[std::max<std::size_t>(at, 1) - 1]));
                pins = pins.subspan(1);
            }
            if (index < last)
                course_.push_back(at_gate(stroke_, index, (points[at] + ahead) * 0.5, unit(ahead - points[at]),
                                          smoother_.room(index + shift)));
        }
    }

    const Stroke& stroke_;
    Smoother& smoother_;
    std::vector<Waypoint> course_;
};

/// One cell of a stroke, and the part of it that the stroke may use.
class Cell {
public:
    Cell(const Stroke& stroke, int index, const Waypoint& from, const Waypoint& to)
        : centre_(stroke.corners[index] * units_per_pixel) {
        const Step leaving = stroke.steps[index == stroke.size() ? 0 : index];
        if (from.pin != nullptr && from.cell == index) {
            pin_ = &from;
        } else {
            in_ = offset_of(stroke.steps[index - 1]);
        }
        if (to.pin != nullptr && to.cell == index) {
            pin_ = &to;
        } else {
            out_ = offset_of(leaving);
        }
        is_shared_ = pin_ == nullptr && (leaving & shares_cell) != 0;
    }

    /// A polygon that always advances cannot cross itself.
    [[nodiscard]] bool advances(Point from, Point to) const { return dot(to - from, in_ + out_) > 0; }

    [[nodiscard]] bool holds(Point point) const {
        const Point at = point - centre_;
        if (std::max(std::abs(at.x), std::abs(at.y)) >= half_pixel) return false;
        // Two borders in one cell each keep to their side of its diagonal.
        if (is_shared_) return dot(at, out_ - in_) > 0;
        if (pin_ == nullptr) return true;
        // Those that meet at a pin each keep to the triangle between the pin and their gate.
        const Point gate = out_ - in_;
        const Point pin = pin_->point - centre_;
        return cross((gate - to_the_right(gate)) * half_pixel - pin, at - pin) > 0 &&
               cross((gate + to_the_right(gate)) * half_pixel - pin, at - pin) < 0;
    }

    /// Whether the segment reaches the gate by which the stroke leaves, and clears both its ends.
    [[nodiscard]] bool is_left_by(Point from, Point to) const {
        const std::int64_t short_by = half_pixel - dot(from - centre_, out_);
        const std::int64_t advance = dot(to - from, out_);
        if (short_by <= 0 || advance < short_by) return false;
        return std::abs(cross(out_, from - centre_) * advance + cross(out_, to - from) * short_by) <=
               (half_pixel - 1) * advance;
    }

    [[nodiscard]] bool has_on_gate(Point point) const { return dot(point - centre_, out_) == half_pixel; }

private:
    Point centre_;
    Point in_;  ///< Zero where the stroke starts or ends at a pin.
    Point out_;
    const Waypoint* pin_ = nullptr;
    bool is_shared_ = false;
};

}  // namespace

std::vector<Waypoint> sample_stroke(const Stroke& stroke, Smoother& smoother) {
    return StrokeSampler(stroke, smoother).plot();
}

bool stays_in_cells(const Stroke& stroke, const Waypoint& from, const Waypoint& to, std::span<const Point> points) {
    int index = from.cell;
    Point previous = from.point;
    for (const Point& point : points) {
        const bool is_last = &point == &points.back();
        while (true) {
            if (index > to.cell - (to.pin == nullptr ? 1 : 0)) return false;
            const Cell cell(stroke, index, from, to);
            if (!cell.advances(previous, point)) return false;
            if (is_last && index == to.cell) return true;
            if (!is_last && cell.holds(point)) break;
            if (!cell.is_left_by(previous, point)) return false;
            ++index;
            if (cell.has_on_gate(point)) break;
        }
        previous = point;
    }
    return index == to.cell;
}

}  // namespace mapbake::tracing
