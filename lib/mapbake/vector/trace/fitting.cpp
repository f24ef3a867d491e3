#include "mapbake/vector/trace/fitting.hpp"

#include <algorithm>
#include <optional>

namespace mapbake::tracing {
namespace {

/// How far a curve may lie from the smoothed stroke, in pixels, where the gates allow it.
constexpr double precision = 0.12;
constexpr int longest_curve = 400;

class Fitter {
public:
    Fitter(const Stroke& stroke, std::span<const Waypoint> course, std::span<const float> slack)
        : stroke_(stroke), course_(course), slack_(slack) {
        // Sized by the stroke, and reused: most strokes are short, and there are many.
        thread_local std::vector<Sample> samples;
        samples.resize(course.size());
        samples_ = samples;
        for (std::size_t i = 0; i < course.size(); ++i) {
            const Vec point = in_pixels(course[i].point);
            samples[i] = {point, i == 0 ? 0 : samples[i - 1].distance + length(point - samples[i - 1].point)};
        }
    }

    std::vector<Fit> fit() {
        const int last = static_cast<int>(course_.size()) - 1;
        for (int from = 0, to = 1; to <= last; ++to) {
            // A ring needs at least two curves.
            const bool is_halfway = stroke_.pins.empty() && to == last / 2;
            if (course_[to].pin != nullptr || to == last || is_halfway) fit_between(std::exchange(from, to), to);
        }
        return std::move(fits_);
    }

private:
    struct Sample {
        Vec point;
        double distance = 0;
    };

    void fit_between(int from, int end) {
        const Curve line = Curve::line_to(course_[end].point);
        if (course_[from].pin != nullptr && course_[from].pin->starts_line && is_line_near(from, end) &&
            is_sound(from, end, line)) {
            return fits_.push_back({line, end});
        }
        while (from < end) {
            Fit fit = longest_near_curve(from, end);
            while (!is_sound(from, fit.waypoint, fit.curve) && !fit.curve.is_line())
                fit = shorter_curve(from, fit.waypoint);
            fits_.push_back(fit);
            from = fit.waypoint;
        }
    }

    /// Doubles the length until a curve strays, then halves the difference a few times.
    Fit longest_near_curve(int from, int end) {
        std::optional<Fit> best;
        int good = from;
        int bad = std::min(end, from + longest_curve) + 1;
        for (int to = std::min(from + 10, bad - 1); bad - good > 1 + (good - from) / 6;) {
            const auto curve = near_curve(from, to);
            (curve ? good : bad) = to;
            if (curve) best = {*curve, to};
            to = bad > end || bad > from + longest_curve ? std::min(good + (good - from), bad - 1) : (good + bad) / 2;
        }
        if (best && good < end && bad > end) {
            if (const auto rest = near_curve(from, end)) return {*rest, end};
        }
        return best.value_or(Fit{Curve::line_to(course_[from + 1].point), from + 1});
    }

    /// Ends with the line to the next waypoint, which always keeps to its cell.
    Fit shorter_curve(int from, int failed) {
        for (int to = failed - 1 - (failed - from) / 5; to > from; to -= 1 + (to - from) / 5) {
            if (const auto curve = near_curve(from, to)) return {*curve, to};
        }
        return {Curve::line_to(course_[from + 1].point), from + 1};
    }

    [[nodiscard]] bool has_slack(int from, int to) const {
        return !slack_.empty() &&
               std::any_of(slack_.begin() + from, slack_.begin() + to + 1, [](float slack) { return slack > 0; });
    }

    [[nodiscard]] bool is_line_near(int from, int to) const {
        const Vec heading = unit(samples_[to].point - samples_[from].point);
        for (int i = from + 1; i < to && !slack_.empty(); ++i) {
            if (std::abs(cross(heading, samples_[i].point - samples_[from].point)) > slack_[i] + precision)
                return false;
        }
        return true;
    }

    bool is_sound(int from, int to, const Curve& curve) {
        if (has_slack(from, to)) return true;
        thread_local std::vector<Point> points;
        points.clear();
        flatten(course_[from].point, curve, polygon_tolerance, points);
        return keeps_to_cells(stroke_, course_[from], course_[to], points);
    }

    /// The curve with the waypoints' headings at its ends that fits those between best, if it is near enough to them.
    /// The lengths of its handles are found by least squares, mostly of the distances across the stroke.
    [[nodiscard]] std::optional<Curve> near_curve(int from, int to) const {
        const Vec start = samples_[from].point;
        const Vec chord = samples_[to].point - start;
        const Vec out = course_[from].leaving;
        const Vec in = course_[to].arriving * -1;
        const double size = samples_[to].distance - samples_[from].distance;
        if (size < 1e-3) return std::nullopt;
        struct Basis {
            double out;
            double in;
            Vec rest;  ///< From the curve without its handles to the waypoint.
        };
        const auto basis_at = [&, scale = 1 / size](int i) {
            const double t = (samples_[i].distance - samples_[from].distance) * scale;
            const double s = 1 - t;
            return Basis{3 * s * s * t, 3 * s * t * t, samples_[i].point - start - chord * (t * t * (3 - 2 * t))};
        };
        // A faint preference for a third of the length settles the handles of a curve that is nearly straight.
        constexpr double faint = 1e-3;
        const double along_weight = has_slack(from, to) ? 0.3 : 0.05;
        const double usual = size * (1.0 / 3 + 0.03 * (1 + dot(out, in)));
        Vec first{faint, 0};
        Vec second{0, faint};
        Vec sum{faint * usual, faint * usual};
        for (int i = from + 1; i < to; ++i) {
            const Basis basis = basis_at(i);
            const Vec heading = course_[i].leaving;
            const Vec across{basis.out * cross(heading, out), basis.in * cross(heading, in)};
            const Vec along{basis.out * dot(heading, out), basis.in * dot(heading, in)};
            first = first + across * across.x + along * (along.x * along_weight);
            second = second + across * across.y + along * (along.y * along_weight);
            sum = sum + across * cross(heading, basis.rest) + along * (dot(heading, basis.rest) * along_weight);
        }
        const Vec handles = Vec{cross(sum, second), cross(first, sum)} * (1 / cross(first, second));
        const Vec first_handle = out * std::clamp(handles.x, 0.12 * size, 0.6 * size);
        const Vec second_handle = in * std::clamp(handles.y, 0.12 * size, 0.6 * size);
        for (int i = from + 1; i < to; ++i) {
            const Basis basis = basis_at(i);
            if (!is_near(i, first_handle * basis.out + second_handle * basis.in - basis.rest)) return std::nullopt;
        }
        const Curve curve{to_point(start + first_handle), to_point(samples_[to].point + second_handle),
                          course_[to].point};
        return curve.is_line() ? std::nullopt : std::optional(curve);
    }

    [[nodiscard]] bool is_near(int i, Vec error) const {
        const Waypoint& waypoint = course_[i];
        const double aside = cross(waypoint.leaving, error);
        if (!slack_.empty() && slack_[i] > 0) return length(error) <= slack_[i] + precision;
        return aside <= std::min<double>(waypoint.room_right, precision) &&
               -aside <= std::min<double>(waypoint.room_left, precision) && dot(error, error) < 1;
    }

    const Stroke& stroke_;
    std::span<const Waypoint> course_;
    std::span<const float> slack_;
    std::span<const Sample> samples_;
    std::vector<Fit> fits_;
};

}  // namespace

std::vector<Fit> fit_curves(const Stroke& stroke, std::span<const Waypoint> course, std::span<const float> slack) {
    return Fitter(stroke, course, slack).fit();
}

}  // namespace mapbake::tracing
