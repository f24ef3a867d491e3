#include "mapbake/vector/trace/curve_fit.hpp"

#include <algorithm>
#include <utility>

#include "mapbake/core/four.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/core/words.hpp"

namespace mapbake::tracing {
namespace {

constexpr float pixels_in_unit = 1.0F / units_per_pixel;

Four four_at(const std::vector<float>& list, int first) {
    return word_at<Four>(&list[first]);
}

/// In units, from the item `origin`. Subtracting first keeps the floats exact, however large the map.
Four four_since(const std::vector<std::uint32_t>& list, int first, int origin) {
    using Wrapping = std::uint32_t __attribute__((vector_size(16)));
    return __builtin_convertvector(reinterpret_cast<FourInts>(word_at<Wrapping>(&list[first]) - list[origin]), Four);
}

Fours repeated(Vec vector) {
    return {four_of(static_cast<float>(vector.x)), four_of(static_cast<float>(vector.y))};
}

}  // namespace

/// Four waypoints, as a curve between two others passes them.
struct CurveFit::Samples {
    /// How much each handle moves the curve here. Both are 0 from its end on.
    Four out;
    Four in;
    /// From the curve without its handles to the waypoint.
    Fours rest;
    Fours heading;
};

void CurveFit::set_course(std::span<const Waypoint> course, std::span<const float> slack) {
    course_ = course;
    const std::size_t size = course.size() + 3;
    for (auto* list : {&x_, &y_, &distance_}) list->resize(size);
    for (auto* list : {&heading_x_, &heading_y_, &room_left_, &room_right_, &room_square_}) list->resize(size);
    constexpr auto precision = static_cast<float>(fit_precision);
    std::uint32_t distance = 0;
    Point previous = course.front().point;
    for (std::size_t i = 0; i < course.size(); ++i) {
        const Waypoint& waypoint = course[i];
        const Point step = waypoint.point - std::exchange(previous, waypoint.point);
        distance += static_cast<std::uint32_t>(nearest_whole(std::sqrt(static_cast<double>(dot(step, step)))));
        x_[i] = waypoint.point.x;
        y_[i] = waypoint.point.y;
        distance_[i] = distance;
        heading_x_[i] = static_cast<float>(waypoint.leaving.x);
        heading_y_[i] = static_cast<float>(waypoint.leaving.y);
        const bool is_loose = !slack.empty() && slack[i] > 0;
        const float reach = is_loose ? slack[i] + precision : 1;
        room_left_[i] = is_loose ? reach : std::min(waypoint.room_left, precision);
        room_right_[i] = is_loose ? reach : std::min(waypoint.room_right, precision);
        room_square_[i] = reach * reach;
    }
    std::fill(distance_.end() - 3, distance_.end(), distance);
}

inline CurveFit::Samples CurveFit::samples_at(int first, int from, int to) const {
    const Four size = four_of(static_cast<float>(distance_[to] - distance_[from]));
    const Four along = four_since(distance_, first, from);
    const Four t = along < size ? along * (1 / size[0]) : four_of(1);
    const Four s = 1 - t;
    const Four ahead = t * t * (3 - 2 * t);
    const Point chord = course_[to].point - course_[from].point;
    return {3 * s * s * t,
            3 * s * t * t,
            {(four_since(x_, first, from) - static_cast<float>(chord.x) * ahead) * pixels_in_unit,
             (four_since(y_, first, from) - static_cast<float>(chord.y) * ahead) * pixels_in_unit},
            {four_at(heading_x_, first), four_at(heading_y_, first)}};
}

std::optional<Curve> CurveFit::near_curve(int from, int to, float along_weight) const {
    if (distance_[to] == distance_[from]) return std::nullopt;
    const double size = static_cast<double>(distance_[to] - distance_[from]) / units_per_pixel;
    const Vec out = course_[from].leaving;
    const Vec in = course_[to].arriving * -1;

    Four out_out{};
    Four out_in{};
    Four in_in{};
    Fours pull{};
    for (int first = from + 1; first < to; first += 4) {
        const Samples at = samples_at(first, from, to);
        const auto add = [&](Four by_out, Four by_in, Four rest, float weight) {
            out_out += by_out * weight * by_out;
            out_in += by_out * weight * by_in;
            in_in += by_in * weight * by_in;
            pull = {pull.x + by_out * weight * rest, pull.y + by_in * weight * rest};
        };
        add(at.out * at.heading.cross(repeated(out)), at.in * at.heading.cross(repeated(in)), at.heading.cross(at.rest),
            1);
        add(at.out * at.heading.dot(repeated(out)), at.in * at.heading.dot(repeated(in)), at.heading.dot(at.rest),
            along_weight);
    }
    // A faint preference for a third of the length settles the handles of a curve that is nearly straight.
    constexpr double faint = 1e-3;
    const double usual = size * (1.0 / 3 + 0.03 * (1 + dot(out, in)));
    const Vec first_row{faint + sum_of(out_out), sum_of(out_in)};
    const Vec second_row{first_row.y, faint + sum_of(in_in)};
    const Vec sum{faint * usual + sum_of(pull.x), faint * usual + sum_of(pull.y)};
    const Vec handles = Vec{cross(sum, second_row), cross(first_row, sum)} * (1 / cross(first_row, second_row));
    const Vec first_handle = out * std::clamp(handles.x, 0.12 * size, 0.6 * size);
    const Vec second_handle = in * std::clamp(handles.y, 0.12 * size, 0.6 * size);

    const Fours by_out = repeated(first_handle);
    const Fours by_in = repeated(second_handle);
    FourInts strays{};
    for (int first = from + 1; first < to; first += 4) {
        const Samples at = samples_at(first, from, to);
        const Fours error{by_out.x * at.out + by_in.x * at.in - at.rest.x,
                          by_out.y * at.out + by_in.y * at.in - at.rest.y};
        const Four aside = at.heading.cross(error);
        const FourInts is_near = (aside <= four_at(room_right_, first)) & (-aside <= four_at(room_left_, first)) &
                                 (error.dot(error) < four_at(room_square_, first));
        strays |= ~is_near & (FourInts{0, 1, 2, 3} < to - first);
    }
    if (any_of(strays)) return std::nullopt;
    const Curve curve{to_point(in_pixels(course_[from].point) + first_handle),
                      to_point(in_pixels(course_[to].point) + second_handle), course_[to].point};
    return curve.is_line() ? std::nullopt : std::optional(curve);
}

}  // namespace mapbake::tracing
