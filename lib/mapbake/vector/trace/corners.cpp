#include "mapbake/vector/trace/corners.hpp"

#include <algorithm>
#include <cstdlib>

#include "mapbake/core/numbers.hpp"
#include "mapbake/vector/trace/straight_run.hpp"

namespace mapbake::tracing {
namespace {

constexpr int longest_arm = 48;

/// A stretch of a circle looks straight for a length L only if it turns by less than about 10 / L radians. So a turn
/// times the shorter of its two straight arms is a corner's sharpness, and must be above that.
constexpr double least_sharpness = 12;

struct Candidate {
    int index = 0;
    double sharpness = 0;
};

/// Says at a glance how many steps of a stroke, from each one on, a straight line fits. Few places on a rough border
/// have long enough arms to be looked at further.
class Straightness {
public:
    static constexpr int most = 7;

    explicit Straightness(const Stroke& stroke) : counts_(stroke.steps.size()) {
        static const std::vector<std::uint8_t> table = make_table();
        unsigned code = 0;
        for (std::size_t i = counts_.size(); i-- > 0;) {
            code = (code << 2U | direction_of(stroke.steps[i])) % codes;
            counts_[i] = table[code];
        }
    }

    /// Up to `most`. Beyond its end, the stroke is taken to go east.
    [[nodiscard]] int from(int step) const { return counts_[step]; }

private:
    /// A code has two bits for each step, with the first one lowest.
    static constexpr unsigned codes = 1U << 2U * most;

    static std::vector<std::uint8_t> make_table() {
        std::vector<std::uint8_t> table(codes);
        for (unsigned code = 0; code < codes; ++code) {
            StraightRun run;
            while (table[code] < most && run.extend(static_cast<int>(code >> 2U * table[code]))) ++table[code];
        }
        return table;
    }

    std::vector<std::uint8_t> counts_;
};

/// An upright right angle is a corner even between short arms.
bool is_square_corner(const Stroke& stroke, int index) {
    if ((stroke.steps[index] & rectangle_corner) != 0) return true;
    // An arm has four steps, or at least two and then the stroke's end.
    if (index < 2 || index + 2 > stroke.size()) return false;
    const auto step = [&](int at) { return stroke.steps[std::clamp(at, 0, stroke.size() - 1)]; };
    int bends = 0;
    for (int i = 1; i < 4; ++i) bends |= (step(index - 1 - i) ^ step(index - 1)) | (step(index + i) ^ step(index));
    // A turn, and no bend. One test that nearly always fails is faster than two that often do.
    return direction_of(step(index - 1) ^ step(index)) > 3 * direction_of(bends);
}

/// The corner between the arms on either side of `index`, moved to the grid corner that is nearest to where they meet.
Candidate slanted_corner(const Stroke& stroke, int index, const Straightness& straightness) {
    constexpr int glance = Straightness::most + 1;
    // No turn is more than 2, so a shorter arm is never sharp enough.
    constexpr int shortest_arm = static_cast<int>(least_sharpness / 2) - 1;
    if (index < glance || index + glance > stroke.size()) return {};
    const Point in = stroke.corners[index] - stroke.corners[index - glance];
    const Point out = stroke.corners[index + glance] - stroke.corners[index];
    // The steps next to a corner often belong to neither arm.
    const int doubts = static_cast<int>(3 * std::abs(cross(in, out)) < dot(in, out)) +
                       static_cast<int>(straightness.from(index + 1) < glance - 1) +
                       static_cast<int>(straightness.from(index - 1 - shortest_arm) < shortest_arm);
    if (doubts > 0) return {};

    StraightRun after;
    extend_along(after, std::span(stroke.steps).subspan(index + 1, std::min(longest_arm, stroke.size() - index - 1)));
    // Most candidates end here: the arm ahead is too short for a turn of about this size.
    const double roughly = length(unit(to_vec(out)) - unit(to_vec(in))) + 0.5;
    if (roughly * (length(after.chord()) + 1) < least_sharpness) return {};
    StraightRun before;
    for (int i = index - 2; i >= std::max(index - 1 - longest_arm, 0) && before.extend(stroke.steps[i] + 2);) --i;
    const StraightLine back = before.line(stroke.corners[index - 1]);
    const StraightLine ahead = after.line(stroke.corners[index + 1]);
    const double turn = length(unit(after.chord()) + unit(before.chord()));
    const double sharpness = turn * (std::min(length(before.chord()), length(after.chord())) + 1);
    const double sine = cross(back.direction, ahead.direction);
    if (sharpness < least_sharpness || std::abs(sine) < 0.1) return {};

    const Vec meeting = back.point + back.direction * (cross(ahead.point - back.point, ahead.direction) / sine);
    const auto distance_from = [&](int i) { return length(to_vec(stroke.corners[i]) - meeting); };
    int nearest = index;
    for (int i = index - 4; i <= index + 4; ++i) nearest = distance_from(i) < distance_from(nearest) ? i : nearest;
    // Arms that meet far from the border are the flanks of a rounded tip. Only a sharp tip reaches past its last pixel.
    if (distance_from(nearest) > 0.5 + 0.8 * turn) return {};
    return {nearest, sharpness};
}

/// The corners of an open stroke from `first` up to `end`, in order.
std::vector<int> find_corners(const Stroke& stroke, int first, int end) {
    constexpr double square = 1e9;
    constexpr int least_spacing = 6;
    const Straightness straightness(stroke);
    std::vector<Candidate> found;
    for (int index = std::max(first - least_spacing, 1); index < std::min(end + least_spacing, stroke.size());
         ++index) {
        const Candidate candidate =
            is_square_corner(stroke, index) ? Candidate{index, square} : slanted_corner(stroke, index, straightness);
        if (candidate.sharpness == 0 ||
            (candidate.sharpness < square && (stroke.steps[candidate.index] & shares_cell) != 0))
            continue;
        const bool is_rival = !found.empty() && candidate.index - found.back().index < least_spacing &&
                              std::min(candidate.sharpness, found.back().sharpness) < square;
        if (!is_rival) found.push_back(candidate);
        if (is_rival && candidate.sharpness > found.back().sharpness) found.back() = candidate;
    }
    std::vector<int> corners;
    for (const Candidate& candidate : found) {
        if (candidate.index >= first && candidate.index < end) corners.push_back(candidate.index);
    }
    return corners;
}

/// A corner right beside a junction is that junction.
void add_sharp_pins(Stroke& stroke, std::span<const int> corners) {
    const auto junction_count = static_cast<std::ptrdiff_t>(stroke.pins.size());
    for (const int index : corners) {
        const auto junctions_end = stroke.pins.begin() + junction_count;
        auto pin = std::ranges::lower_bound(stroke.pins.begin(), junctions_end, index, {}, &Pin::index);
        const bool is_square = index > 0 && is_square_corner(stroke, index);
        const auto is_near = [&](const Pin& other) { return std::abs(other.index - index) <= (is_square ? 0 : 1); };
        if (pin != stroke.pins.begin() && (pin == junctions_end || !is_near(*pin))) --pin;
        if (pin != junctions_end && is_near(*pin)) {
            pin->is_sharp = true;
        } else {
            // Two corners in one cell stand a hair apart, each on its own side.
            const Point inwards =
                offset_of(stroke.steps[index]) - offset_of(stroke.steps[wrap_around(index - 1, stroke.size())]);
            const bool is_shared = (stroke.steps[index] & shares_cell) != 0;
            stroke.pins.push_back({.index = index,
                                   .is_sharp = true,
                                   .is_fixed = is_shared,
                                   .offset = in_pixels(inwards * (is_shared ? 3 : 0))});
        }
    }
    std::ranges::stable_sort(stroke.pins, {}, &Pin::index);
    stroke.pins.erase(std::unique(stroke.pins.begin(), stroke.pins.end(),
                                  [](const Pin& a, const Pin& b) { return a.index == b.index; }),
                      stroke.pins.end());
}

template <class T>
void start_at(std::vector<T>& ring, std::ptrdiff_t first) {
    std::rotate(ring.begin(), ring.begin() + first, ring.end());
}

/// Turns a closed stroke to start at its first sharp pin. That may be inside an arc, which then comes first and last.
void open_at_corner(Stroke& stroke) {
    auto& pins = stroke.pins;
    if (pins.back().index == stroke.size()) {
        pins.front().is_sharp = pins.front().is_sharp || pins.back().is_sharp;
        pins.pop_back();
    }
    const auto start = std::ranges::find_if(pins, &Pin::is_sharp);
    const int shift = start->index;
    const auto junctions_passed =
        std::count_if(pins.begin(), start + 1, [](const Pin& pin) { return pin.junction >= 0; });
    if (junctions_passed > 0) start_at(stroke.arcs, junctions_passed - 1);
    if (junctions_passed > 0 && start->junction < 0) stroke.arcs.push_back(stroke.arcs.front());
    start_at(pins, start - pins.begin());
    for (Pin& pin : pins) pin.index = wrap_around(pin.index - shift, stroke.size());
    pins.push_back(pins.front());
    pins.back().index = stroke.size();
    start_at(stroke.steps, shift);
    stroke.start_from(stroke.corners[shift]);
    stroke.is_closed = false;
}

}  // namespace

void mark_corners(Stroke& stroke) {
    if (!stroke.is_closed) return add_sharp_pins(stroke, find_corners(stroke, 1, stroke.size()));
    const int margin = std::min(longest_arm + 8, stroke.size());
    std::vector<int> corners = find_corners(stroke.unrolled(margin), margin, margin + stroke.size());
    for (int& index : corners) index -= margin;
    if (corners.empty()) return;
    add_sharp_pins(stroke, corners);
    open_at_corner(stroke);
}

}  // namespace mapbake::tracing
