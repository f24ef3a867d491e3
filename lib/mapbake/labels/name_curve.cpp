#include "mapbake/labels/name_curve.hpp"

#include <array>

namespace mapbake {
namespace {

/// The space between letters, in heights of a capital.
constexpr double least_spacing = 0.15;
constexpr double most_spacing = 1.15;
/// How much thicker a name's space is than its letters.
constexpr double breathing = 1.4;
/// In radians, to each side of the point from which a curve is tried.
constexpr double most_turn = 0.62;
constexpr int most_steps = 32;

/// By a fraction and not by libm, whose last bits differ between machines. It holds for up to a quarter turn and more.
Vec turned(Vec way, double angle) {
    const double half = angle / 2;
    const double tangent = half * (15 - half * half) / (15 - 6 * half * half);
    return (way * (1 - tangent * tangent) + to_the_right(way) * (2 * tangent)) * (1 / (1 + tangent * tangent));
}

/// Half the height of a band around the curve that holds the glyphs, at size 1.
double half_thickness(const TextLine& text) {
    return std::max({-0.5 - text.box.top, text.box.bottom + 0.5, 0.5});
}

int gaps_of(const TextLine& text) {
    return text.is_joined ? 0 : text.letters() - 1;
}

class NameFitter {
public:
    NameFitter(const LabelSpace& space, const TextLine& text)
        : space_(space),
          step_(std::max(space.extent() / 26, 1.0)),
          size_in_clearance_(1 / std::max(half_thickness(text) + 0.05, breathing / 2)),
          size_in_length_(1 / tightest_length(text)),
          widest_(text.width() + most_spacing * gaps_of(text)) {}

    [[nodiscard]] std::optional<NameCurve> fit() const {
        std::vector<Trial> starts;
        for (const Vec point : space_.deep_points(4)) {
            Trial& best = starts.emplace_back();
            for (int i = -4; i < 4; ++i) improve(best, {point, i == -4 ? Vec{0, -1} : turned({1, 0}, 0.3927 * i)});
        }
        const double straightest = starts.empty() ? 0 : std::ranges::max(starts, {}, &Trial::merit).merit;
        for (Trial& best : starts) {
            if (best.merit < 0.4 * straightest) continue;
            const NameCurve straight = best.tried;
            for (const double bend : {-2.6, -1.1, 1.1, 2.6})
                improve(best, {straight.center, straight.heading, bend / space_.extent()});
        }
        std::ranges::stable_sort(starts, std::greater(), &Trial::merit);
        Trial best;
        for (std::size_t i = 0; i < starts.size() && i < 2 && starts[i].merit > 0.75 * starts[0].merit; ++i) {
            refine(starts[i]);
            if (starts[i].merit > best.merit) best = starts[i];
        }
        // A bend that can hardly be seen looks like a mistake.
        if (Trial straight; best.merit > 0 && improve(straight, {best.found.center, best.found.heading}) &&
                            straight.merit > 0.9 * best.merit)
            best = straight;
        return best.merit > 0 ? std::optional(best.found) : std::nullopt;
    }

private:
    /// A curve through a point, and the best stretch of it for the name.
    struct Trial {
        NameCurve tried;
        NameCurve found;
        double merit = 0;
    };
    /// What lies along one half of a curve.
    using Walk = std::array<LabelSpace::Sample, most_steps + 1>;

    void refine(Trial& best) const {
        for (double stride = 1; stride > 0.2; stride /= 2) {
            for (int round = 0; round < 2; ++round) {
                const double before = best.merit;
                for (const double way : {stride, -stride}) {
                    const auto [center, heading, curvature, length, size, spacing] = best.found;
                    improve(best, {center + to_the_right(heading) * (way * std::max(size, length / 10) / 2), heading,
                                   curvature}) ||
                        improve(best, {center, turned(heading, 0.2 * way), curvature}) ||
                        improve(best, {center - to_the_right(heading) * (way * length / 36), heading,
                                       curvature + 0.4 * way / length});
                }
                if (best.merit < 1.02 * before) break;
            }
        }
    }

    void walk(const NameCurve& curve, double way, double narrowest, Walk& walk) const {
        const Vec half_turn = turned({1, 0}, way * curve.curvature * step_ / 2);
        const Vec turn = Pose{{}, half_turn}.place(half_turn);
        const int most =
            static_cast<int>(std::min(most_turn / (std::abs(curve.curvature) * step_ + 1e-9), 1.0 * most_steps));
        // A margin for the letters that reach past the last sample.
        const double least_advance = 0.1 * std::abs(curve.curvature) * space_.extent() * step_;
        Vec at = curve.center;
        Vec stride = Pose{{}, half_turn}.place(curve.heading) * (way * step_);
        int count = 0;
        for (; count < most && stride.x * way >= least_advance; ++count) {
            at = at + stride;
            stride = turn * stride.x + to_the_right(turn) * stride.y;
            const LabelSpace::Sample sample = space_.at(at);
            if (sample.clearance <= narrowest) break;
            walk[count] = sample;
        }
        walk[count] = {0, false};
    }

    /// Grows a stretch from the curve's centre, always towards the wider side, and keeps the best.
    bool improve(Trial& best, const NameCurve& curve) const {
        const LabelSpace::Sample middle = space_.at(curve.center);
        if (middle.clearance <= 0 || curve.heading.x < 0) return false;
        std::array<Walk, 2> walks;
        // No length could make up for letters of a third of the size.
        const double narrowest = best.found.size / size_in_clearance_ / 3;
        walk(curve, -1, narrowest, walks[0]);
        walk(curve, 1, narrowest, walks[1]);
        const double tilt = 1 - 0.58 * curve.heading.y * curve.heading.y;
        const double largest = 0.2 / (std::abs(curve.curvature) + 1e-9);
        std::array<int, 2> taken{};
        double clearance = middle.clearance;
        double all_clearance = clearance;
        int own = middle.is_own ? 1 : 0;
        std::optional<double> offset;
        for (int count = 1; clearance > 0; ++count) {
            const double span = (count - 1) * step_ * 0.94 + 0.5 * clearance;
            const double size = std::min({clearance * size_in_clearance_, span * size_in_length_, largest});
            const double length = std::min(span, size * widest_);
            const double turn = curve.curvature * length;
            const double on_land = own + 0.1 * count;
            const double gain =
                size * length * (all_clearance + 1.5 * size * count) * on_land * on_land * on_land * tilt;
            const double loss = 1.0 * count * count * count * count * (1 + 0.3 * turn * turn);
            if (gain > best.merit * loss) {
                best.merit = gain / loss;
                best.found.length = length;
                best.found.size = size;
                offset = (taken[1] - taken[0]) * step_ / 2;
            }
            const std::size_t side = walks[1][taken[1]].clearance > walks[0][taken[0]].clearance ? 1 : 0;
            const LabelSpace::Sample next = walks[side][taken[side]++];
            clearance = std::min(clearance, next.clearance);
            all_clearance += next.clearance;
            own += next.is_own ? 1 : 0;
        }
        if (!offset) return false;
        const Pose pose = curve.at(*offset);
        best = {curve, {pose.origin, pose.axis, curve.curvature, best.found.length, best.found.size}, best.merit};
        return true;
    }

    const LabelSpace& space_;
    double step_;
    double size_in_clearance_;
    double size_in_length_;
    double widest_;
};

}  // namespace

Pose NameCurve::at(double distance) const {
    const double half = curvature * distance / 2;
    const double chord = distance * (1 - half * half / 6 * (1 - half * half / 20));
    return {center + turned(heading, half) * chord, turned(heading, 2 * half)};
}

std::vector<InkShape> NameCurve::place_glyphs(const TextLine& text) const {
    std::vector<InkShape> shapes;
    for (const auto& [outline, place, letter] : text.glyphs) {
        // Each letter turns as a whole, about its middle.
        const double middle = (text.edges[letter] + text.edges[letter + 1]) / 2;
        const auto [origin, way] = at(middle * size + letter * spacing - length / 2);
        const Pose pose{origin, way * size};
        shapes.push_back({outline, {pose.place(place + Vec{-middle, 0.5}), pose.axis}});
    }
    return shapes;
}

std::vector<Disc> NameCurve::footprint(const TextLine& text) const {
    const double half = half_thickness(text) * size;
    const int steps = static_cast<int>(length / half) + 1;
    std::vector<Disc> discs;
    for (int i = 0; i <= steps; ++i) discs.push_back({at(length * (1.0 * i / steps - 0.5)).origin, 1.2 * half});
    return discs;
}

double tightest_length(const TextLine& text) {
    return text.width() + least_spacing * gaps_of(text);
}

std::optional<NameCurve> fit_name(const LabelSpace& space, const TextLine& text) {
    std::optional<NameCurve> curve = NameFitter(space, text).fit();
    if (!curve) return curve;
    curve->center = space.in_pixels(curve->center);
    curve->curvature /= space.cell();
    curve->length *= space.cell();
    curve->size *= space.cell();
    curve->spacing = gaps_of(text) > 0 ? (curve->length - curve->size * text.width()) / gaps_of(text) : 0;
    return curve;
}

}  // namespace mapbake
