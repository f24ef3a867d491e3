#include "mapbake/vector/trace/fitting.hpp"

#include <algorithm>
#include <optional>

#include "mapbake/vector/trace/curve_fit.hpp"

namespace mapbake::tracing {
namespace {

constexpr int longest_curve = 400;

class Fitter {
public:
    Fitter(const Stroke& stroke, std::span<const Waypoint> course, std::span<const float> slack, CurveFit& curves)
        : stroke_(stroke), course_(course), slack_(slack), curves_(curves) {
        curves.set_course(course, slack);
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
        const auto way_to = [&](int i) { return in_pixels(course_[i].point - course_[from].point); };
        const Vec heading = unit(way_to(to));
        for (int i = from + 1; i < to && !slack_.empty(); ++i) {
            if (std::abs(cross(heading, way_to(i))) > slack_[i] + fit_precision) return false;
        }
        return true;
    }

    bool is_sound(int from, int to, const Curve& curve) {
        if (has_slack(from, to)) return true;
        thread_local std::vector<Point> points;
        points.clear();
        flatten(course_[from].point, curve, polygon_tolerance, points);
        return stays_in_cells(stroke_, course_[from], course_[to], points);
    }

    [[nodiscard]] std::optional<Curve> near_curve(int from, int to) const {
        return curves_.near_curve(from, to, has_slack(from, to) ? 0.3F : 0.05F);
    }

    const Stroke& stroke_;
    std::span<const Waypoint> course_;
    std::span<const float> slack_;
    const CurveFit& curves_;
    std::vector<Fit> fits_;
};

}  // namespace

std::vector<Fit> fit_curves(const Stroke& stroke, std::span<const Waypoint> course, std::span<const float> slack) {
    // Most strokes are short, and there are many.
    thread_local CurveFit curves;
    return Fitter(stroke, course, slack, curves).fit();
}

}  // namespace mapbake::tracing
