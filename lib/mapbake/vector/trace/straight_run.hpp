#pragma once

#include <span>

#include "mapbake/vector/trace/lattice.hpp"

namespace mapbake::tracing {

struct StraightLine {
    Vec point;
    Vec direction;  ///< Of length 1.
};

/// Recognises, a step at a time, a staircase that one straight line passes through every gate of (Debled-Rennesson and
/// Reveillès's arithmetic test).
class StraightRun {
public:
    /// False, and nothing changes, if no line fits the staircase with `step` added.
    bool extend(int step) {
        const int direction = direction_of(step);
        if (first_ < 0) first_ = direction;
        if (direction != first_ && (direction == direction_of(first_ + 2) || (second_ >= 0 && direction != second_)))
            return false;
        const Point next = end_ + (direction == first_ ? Point{1, 0} : Point{0, 1});
        const int height = height_of(next);
        const int highest = lowest_ + slope_.x + slope_.y - 1;
        if (height < lowest_ - 1 || height > highest + 1) return false;
        if (height <= lowest_) low_.last = next;
        if (height >= highest) high_.last = next;
        if (height < lowest_) {
            high_.first = high_.last;
            slope_ = next - low_.first;
        } else if (height > highest) {
            low_.first = low_.last;
            slope_ = next - high_.first;
        }
        lowest_ = height_of(low_.first);
        if (direction != first_) second_ = direction;
        end_ = next;
        return true;
    }

    /// From the staircase's start to its end.
    [[nodiscard]] Vec chord() const { return on_map(to_vec(end_)); }

    /// The line with the simplest slope, for a staircase that starts at `start` and has at least one step.
    [[nodiscard]] StraightLine line(Point start) const {
        return {to_vec(start) + on_map(to_vec(low_.first + high_.first) * 0.5), unit(on_map(to_vec(slope_)))};
    }

private:
    /// The first and last corners that touch one side of the strip that holds them all.
    struct Support {
        Point first;
        Point last;
    };

    // Positions count steps in the first direction as x, and in the second as y.
    [[nodiscard]] int height_of(Point at) const { return slope_.y * at.x - slope_.x * at.y; }
    [[nodiscard]] Vec on_map(Vec at) const {
        return to_vec(offset_of(first_)) * at.x + to_vec(offset_of(second_)) * at.y;
    }

    int first_ = -1;
    int second_ = -1;
    Point end_;
    Point slope_{1, 0};
    int lowest_ = 0;
    Support low_;
    Support high_;
};

/// Extends `run` by as many of `steps` as fit, and returns how many that is.
inline int extend_along(StraightRun& run, std::span<const Step> steps) {
    int count = 0;
    while (std::cmp_less(count, steps.size()) && run.extend(steps[count])) ++count;
    return count;
}

}  // namespace mapbake::tracing
