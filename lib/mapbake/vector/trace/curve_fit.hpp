#pragma once

#include <optional>
#include <span>
#include <vector>

#include "mapbake/vector/trace/waypoints.hpp"

namespace mapbake::tracing {

/// How far a curve may lie from the smoothed stroke, in pixels, where the gates allow it.
constexpr double fit_precision = 0.12;

/// Fits single curves to stretches of one course after another, and keeps its memory between them.
class CurveFit {
public:
    /// `slack` is as `fit_curves` takes it. `course` must stay in place while it is used.
    void set_course(std::span<const Waypoint> course, std::span<const float> slack);

    /// The curve with the waypoints' headings at its ends that fits those between best, if it is near enough to them.
    /// The lengths of its handles are found by least squares of the distances across the stroke, and of those along it
    /// times `along_weight`.
    [[nodiscard]] std::optional<Curve> near_curve(int from, int to, float along_weight) const;

private:
    struct Samples;

    [[nodiscard]] Samples samples_at(int first, int from, int to) const;

    std::span<const Waypoint> course_;
    /// A list for each property of the waypoints, with three spare ones at its end, so that four are read at once.
    /// The first three are in stored units, and only their differences mean anything.
    std::vector<std::uint32_t> x_;
    std::vector<std::uint32_t> y_;
    std::vector<std::uint32_t> distance_;
    std::vector<float> heading_x_;
    std::vector<float> heading_y_;
    /// How far a curve may pass to each side, and the square of how far in any direction.
    std::vector<float> room_left_;
    std::vector<float> room_right_;
    std::vector<float> room_square_;
};

}  // namespace mapbake::tracing
