#include "mapbake/vector/trace/smoothing.hpp"

#include <algorithm>

namespace mapbake::tracing {
namespace {

/// The weight of bending beside that of a gate. Its fourth root is about the number of steps that are averaged.
constexpr double stiffness = 45;
constexpr int most_rounds = 4;
constexpr double pin_weight = 1e7;

}  // namespace

std::span<const Pin> pins_between(const Stroke& stroke, int first, int last) {
    return {std::ranges::lower_bound(stroke.pins, first, {}, &Pin::index),
            std::ranges::upper_bound(stroke.pins, last, {}, &Pin::index)};
}

void Smoother::set_ring_size(int steps) {
    const double size = steps / 14.0;
    softness_ = steps == 0 ? 1 : std::min(size * size * size * size / stiffness, 1.0);
}

const std::vector<Vec>& Smoother::smooth_free(const Stroke& stroke, int first, int last) {
    prepare(stroke, first, last);
    solve(stroke, first, {});
    return points_;
}

const std::vector<Vec>& Smoother::smooth_constrained(const Stroke& stroke, int first, int last) {
    prepare(stroke, first, last);
    const auto pins = pins_between(stroke, first, last);
    solve(stroke, first, pins);
    for (int round = 1; round < most_rounds && pull_into_gates(stroke, first); ++round) solve(stroke, first, pins);
    return points_;
}

void Smoother::prepare(const Stroke& stroke, int first, int last) {
    weigh_gates(stroke, first, last);
    bending_.assign(last - first + 3, stiffness * softness_);
    for (const int end : {0, 1, last - first + 1, last - first + 2}) bending_[end] = 0;
    for (const Pin& pin : pins_between(stroke, first, last)) bending_[pin.index - first + 1] *= pin.is_bend ? 0.02 : 1;
}

/// A gate in a long straight run says little about where the curve is, and a lone step says much. That is what turns a
/// shallow staircase into a slope.
void Smoother::weigh_gates(const Stroke& stroke, int first, int last) {
    const int count = last - first;
    gates_.resize(count);
    const auto direction = [&](int gate) { return direction_of(stroke.steps[first + gate]); };
    // Runs are short and of any length, so nothing here branches on them.
    run_ends_.resize(count);
    for (int gate = count - 1, end = count; gate >= 0; --gate) {
        run_ends_[gate] = end;
        end -= (end - gate) * static_cast<int>(direction(std::max(gate - 1, 0)) != direction(gate));
    }
    for (int gate = 0, start = 0; gate < count; ++gate) {
        const int end = run_ends_[gate];
        const double share = 1.0 / (end - start);
        // The end of a bump or a thin limb must not be worn down to the pixel's centre.
        const int is_tip = static_cast<int>(start > 0) & static_cast<int>(end < count) &
                           static_cast<int>(end - start <= 2) &
                           static_cast<int>(direction(std::max(start - 1, 0)) != direction(std::min(end, count - 1)));
        const Vec middle = to_vec(stroke.corners[first + gate] + stroke.corners[first + gate + 1]) * 0.5;
        const double from_end = std::min(gate - start, end - 1 - gate) + 0.5;
        gates_[gate] = {middle, middle, ((1 + 7 * is_tip) * share + 0.6) * share,
                        std::min(0.5 - 0.3 * from_end * share * (1 + is_tip), widest_room)};
        start += (end - start) * static_cast<int>(gate + 1 == end);
    }
}

void Smoother::solve(const Stroke& stroke, int first, std::span<const Pin> pins) {
    const std::size_t count = gates_.size() + 1;
    // A faint pull towards the grid corners keeps the shortest strokes from being undetermined.
    constexpr double faint = 1e-5;
    rows_.resize(count);
    points_.resize(count);
    Row previous;
    Row before_previous;
    double previous_inverse = 0;
    double previous_next = 0;
    Vec previous_sum;
    Vec before_previous_sum;
    const Gate no_gate{.weight = 0};
    // LDL^T of the five-diagonal matrix, built and applied a row at a time. Each row waits for the division of the one
    // before, so as little as possible is left to do after that.
    for (std::size_t i = 0; i < count; ++i) {
        const double* bend = &bending_[i];
        const Gate& behind = i > 0 ? gates_[i - 1] : no_gate;
        const Gate& ahead = i + 1 < count ? gates_[i] : no_gate;
        double diagonal = faint + bend[0] + 4 * bend[1] + bend[2] + (behind.weight + ahead.weight) / 4;
        Vec sum = to_vec(stroke.corners[first + i]) * faint +
                  (behind.target * behind.weight + ahead.target * ahead.weight) * 0.5;
        if (!pins.empty() && std::cmp_equal(pins.front().index - first, i)) {
            diagonal += pin_weight;
            sum = sum + stroke.point_of(pins.front()) * pin_weight;
            pins = pins.subspan(1);
        }
        diagonal -= before_previous.after_next * bend[0];
        const double inverse = 1 / (diagonal - previous_next * previous_next * previous_inverse);
        const double next = ahead.weight / 4 - 2 * (bend[1] + bend[2]) - previous_next * previous.after_next;
        sum = sum - before_previous_sum * before_previous.after_next - previous_sum * previous.next;
        points_[i] = sum * inverse;
        rows_[i] = {next * inverse, bend[2] * inverse};
        before_previous = std::exchange(previous, rows_[i]);
        before_previous_sum = std::exchange(previous_sum, sum);
        previous_inverse = inverse;
        previous_next = next;
    }
    Vec next;
    Vec after_next;
    for (std::size_t i = count; i-- > 0;) {
        points_[i] = points_[i] - after_next * rows_[i].after_next - next * rows_[i].next;
        after_next = std::exchange(next, points_[i]);
    }
}

bool Smoother::pull_into_gates(const Stroke& stroke, int first) {
    struct Passage {
        Vec along;
        Vec away;
        double miss;
        double allowed;
    };
    const auto passage_of = [&](int i) {
        const Vec along = points_[i + 1] - points_[i];
        const Vec away = (points_[i] + points_[i + 1]) * 0.5 - gates_[i].middle;
        const Vec forwards = to_vec(offset_of(stroke.steps[first + i]));
        return Passage{along, away, std::abs(cross(along, away)), gates_[i].room * dot(along, forwards)};
    };
    // Listing the misses first needs no branch, which would be a guess.
    if (missed_.size() < gates_.size()) missed_.resize(gates_.size());
    std::size_t count = 0;
    for (int i = 0; i < std::ssize(gates_); ++i) {
        const Passage passage = passage_of(i);
        missed_[count] = i;
        count += passage.miss > passage.allowed ? 1 : 0;
    }
    for (const int i : std::span(missed_).first(count)) {
        const auto [along, away, miss, allowed] = passage_of(i);
        Gate& gate = gates_[i];
        const double excess = (miss + 1e-12) / std::max(allowed, (miss + 1e-12) / 2);
        gate.weight = std::min((gate.weight + 0.15) * 1.5 * excess * excess * excess, 1e5);
        // Pull only across the curve, and leave the points evenly spaced along it.
        const Vec heading = unit(along);
        gate.target = gate.middle + heading * std::min(std::max(dot(away, heading), -0.4), 0.4);
    }
    return count > 0;
}

}  // namespace mapbake::tracing
