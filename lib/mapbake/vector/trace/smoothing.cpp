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

const std::vector<Vec>& Smoother::sketch(const Stroke& stroke, int first, int last) {
    prepare(stroke, first, last);
    solve(stroke, first, {});
    return points_;
}

const std::vector<Vec>& Smoother::settle(const Stroke& stroke, int first, int last) {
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
    gates_.resize(last - first);
    const auto direction = [&](int step) { return direction_of(stroke.steps[step]); };
    for (int start = first, end = first; start < last; start = end) {
        while (end < last && direction(end) == direction(start)) ++end;
        const double run = end - start;
        // The end of a bump or a thin limb must not be worn down to the pixel's centre.
        const bool is_tip = start > first && end < last && direction(start - 1) != direction(end);
        for (int step = start; step < end; ++step) {
            const Vec middle = to_vec(stroke.corners[step] + stroke.corners[step + 1]) * 0.5;
            const double from_end = std::min(step - start, end - 1 - step) + 0.5;
            const double clearance = std::min(0.3 * from_end / run, 0.15) * (is_tip && run <= 2 ? 2 : 1);
            gates_[step - first] = {middle, middle, (is_tip && run <= 2 ? 8 : 1) / (run * run) + 0.6 / run,
                                    0.5 - clearance};
        }
    }
}

void Smoother::solve(const Stroke& stroke, int first, std::span<const Pin> pins) {
    const std::size_t count = gates_.size() + 1;
    // A faint pull towards the grid corners keeps the shortest strokes from being undetermined.
    constexpr double faint = 1e-5;
    rows_.resize(count);
    points_.resize(count + 2);
    Row previous{1, 0, 0};
    Row before_previous{1, 0, 0};
    Vec previous_sum;
    Vec before_previous_sum;
    // LDL^T of the five-diagonal matrix, built and applied a row at a time. `diagonal` ends as D, the others as L.
    for (std::size_t i = 0; i < count; ++i) {
        const double* bend = &bending_[i];
        Row row{faint + bend[0] + 4 * bend[1] + bend[2], -2 * (bend[1] + bend[2]), bend[2]};
        Vec sum = to_vec(stroke.corners[first + i]) * faint;
        const auto add_gate = [&](const Gate& gate) {
            row.diagonal += gate.weight / 4;
            sum = sum + gate.target * (gate.weight / 2);
        };
        if (i > 0) add_gate(gates_[i - 1]);
        if (i + 1 < count) add_gate(gates_[i]);
        if (i + 1 < count) row.next += gates_[i].weight / 4;
        if (!pins.empty() && std::cmp_equal(pins.front().index - first, i)) {
            row.diagonal += pin_weight;
            sum = sum + stroke.point_of(pins.front()) * pin_weight;
            pins = pins.subspan(1);
        }
        row.diagonal -= previous.next * previous.next * previous.diagonal +
                        before_previous.after_next * before_previous.after_next * before_previous.diagonal;
        const double inverse = 1 / row.diagonal;
        row.next = (row.next - previous.after_next * previous.next * previous.diagonal) * inverse;
        row.after_next *= inverse;
        sum = sum - previous_sum * previous.next - before_previous_sum * before_previous.after_next;
        points_[i] = sum * inverse;
        rows_[i] = row;
        before_previous = std::exchange(previous, row);
        before_previous_sum = std::exchange(previous_sum, sum);
    }
    points_[count] = points_[count + 1] = {};
    for (std::size_t i = count; i-- > 0;)
        points_[i] = points_[i] - points_[i + 2] * rows_[i].after_next - points_[i + 1] * rows_[i].next;
    points_.resize(count);
}

bool Smoother::pull_into_gates(const Stroke& stroke, int first) {
    bool has_missed = false;
    for (std::size_t i = 0; i < gates_.size(); ++i) {
        Gate& gate = gates_[i];
        const Vec along = points_[i + 1] - points_[i];
        const Vec away = (points_[i] + points_[i + 1]) * 0.5 - gate.middle;
        const double miss = std::abs(cross(along, away));
        const double allowed = gate.room * dot(along, to_vec(offset_of(stroke.steps[first + i])));
        if (miss <= allowed) continue;
        has_missed = true;
        const double excess = miss < 2 * allowed ? miss / allowed : 2;
        gate.weight = std::min((gate.weight + 0.15) * 1.5 * excess * excess * excess, 1e5);
        // Pull only across the curve, and leave the points evenly spaced along it.
        const Vec heading = unit(along);
        gate.target = gate.middle + heading * std::clamp(dot(away, heading), -0.4, 0.4);
    }
    return has_missed;
}

}  // namespace mapbake::tracing
