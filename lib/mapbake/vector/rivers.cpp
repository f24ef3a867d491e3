#include "mapbake/vector/rivers.hpp"

#include <algorithm>
#include <span>

#include "mapbake/vector/skeleton.hpp"

namespace mapbake {
namespace {

/// In pixels along a river.
constexpr std::size_t longest_spur = 2;
constexpr std::size_t longest_curve = 12;
constexpr std::size_t curves_in_reach = 8;

class RiverTracer {
public:
    explicit RiverTracer(const RunImage& rivers) : pixels_(skeleton_of(rivers, no_river)) {
        for (const SkeletonPixel& pixel : pixels_) places_.push_back({pixel.x + 0.5, pixel.y + 0.5});
        remove_spurs();
        for (int index = 0; index < count(); ++index) widths_.push_back(width_of(index));
        for (int index = 0; index < count(); ++index) {
            if (pixels_[index].degree > 2) choose_main_stream(index);
        }
    }

    void run_into_water(const std::function<bool(int, int)>& is_water) {
        for (int index = 0; index < count(); ++index) {
            const SkeletonPixel& end = pixels_[index];
            if (end.degree != 1 || is_water(end.x, end.y)) continue;
            const Vec onwards = places_[index] - places_[end.links[0]];
            Vec best;
            for (int i = 0; i < 9; ++i) {
                const int dx = i % 3 - 1;
                const int dy = i / 3 - 1;
                const Vec way{1.0 * dx, 1.0 * dy};
                if (dot(unit(way), onwards) + 0.1 > dot(unit(best), onwards) && is_water(end.x + dx, end.y + dy))
                    best = way;
            }
            places_[index] = places_[index] + best;
        }
    }

    void smooth() {
        average(places_, 4, true);
        // A side stream keeps its own width up to the junction.
        average(widths_, 8, false);
    }

    std::vector<RiverSegment> reaches() {
        std::vector<bool> is_done(pixels_.size());
        // From the ends and junctions first. What is left then is rings.
        for (const bool rings : {false, true}) {
            for (int index = 0; index < count(); ++index) {
                if ((pixels_[index].degree == 2) != rings || (rings && is_done[index])) continue;
                for (const int next : std::span(pixels_[index].links).first(pixels_[index].degree)) {
                    if (pixels_[next].degree == 2 ? is_done[next] : next < index) continue;
                    const std::vector<int> chain = follow(index, next, SIZE_MAX);
                    for (const int member : chain) is_done[member] = true;
                    add_chain(chain);
                }
            }
        }
        return std::move(reaches_);
    }

private:
    [[nodiscard]] int count() const { return static_cast<int>(pixels_.size()); }

    /// The pixels from `start` by way of `next`, up to an end, a junction or `most` steps.
    [[nodiscard]] std::vector<int> follow(int start, int next, std::size_t most) const {
        std::vector<int> chain{start, next};
        while (chain.size() <= most && chain.back() != start && pixels_[chain.back()].degree == 2) {
            const auto& links = pixels_[chain.back()].links;
            chain.push_back(links[0] == chain[chain.size() - 2] ? links[1] : links[0]);
        }
        return chain;
    }

    /// Thinning leaves these on the corners of clumps.
    void remove_spurs() {
        for (int index = 0; index < count(); ++index) {
            if (pixels_[index].degree != 1) continue;
            const std::vector<int> spur = follow(index, pixels_[index].links[0], longest_spur);
            SkeletonPixel& junction = pixels_[spur.back()];
            if (junction.degree < 3) continue;
            *std::ranges::find(junction.links, spur[spur.size() - 2]) = junction.links.at(junction.degree - 1);
            --junction.degree;
            for (const int member : std::span(spur).first(spur.size() - 1)) pixels_[member].degree = 0;
        }
    }

    /// A marker has no width, and takes its narrowest neighbour's.
    [[nodiscard]] double width_of(int index) const {
        const SkeletonPixel& pixel = pixels_[index];
        if (pixel.value >= narrowest_river) return pixel.value;
        std::uint32_t least = no_river;
        for (const int other : std::span(pixel.links).first(pixel.degree)) {
            if (pixels_[other].value >= narrowest_river) least = std::min(least, pixels_[other].value);
        }
        return least == no_river ? narrowest_river : least;
    }

    /// Makes a junction's first two links those of the main stream: the wide, straight one with no marker.
    void choose_main_stream(int index) {
        SkeletonPixel& junction = pixels_[index];
        std::array<Vec, 4> ways;
        std::array<double, 4> claims{};
        for (int link = 0; link < junction.degree; ++link) {
            const int ahead = follow(index, junction.links.at(link), 4).back();
            ways.at(link) = unit(places_[ahead] - places_[index]);
            claims.at(link) = widths_[ahead] / 2 - (pixels_[junction.links.at(link)].value < narrowest_river ? 2 : 0);
        }
        std::pair best(0, 1);
        const auto merit = [&](int a, int b) { return claims.at(a) + claims.at(b) - dot(ways.at(a), ways.at(b)); };
        for (int a = 0; a < junction.degree; ++a) {
            for (int b = a + 1; b < junction.degree; ++b) {
                if (merit(a, b) > merit(best.first, best.second)) best = {a, b};
            }
        }
        std::swap(junction.links[0], junction.links.at(best.first));
        std::swap(junction.links[1], junction.links.at(best.second));
        // Thinning pulls a junction into its side stream.
        places_[index] = (places_[junction.links[0]] + places_[junction.links[1]]) * 0.5;
        widths_[index] = (widths_[junction.links[0]] + widths_[junction.links[1]]) / 2;
    }

    [[nodiscard]] bool flows_through(int at, int from) const {
        const SkeletonPixel& pixel = pixels_[at];
        return pixel.links[0] == from || (pixel.degree > 1 && pixel.links[1] == from);
    }

    template <class Value>
    void average(std::vector<Value>& values, int rounds, bool follows_main_stream) const {
        for (std::vector<Value> before = values; rounds-- > 0; before = values) {
            for (int index = 0; index < count(); ++index) {
                const auto beside = [&](int other) {
                    return before[follows_main_stream || flows_through(other, index) ? other : index];
                };
                const auto& links = pixels_[index].links;
                if (pixels_[index].degree > 1)
                    values[index] = before[index] * 0.5 + (beside(links[0]) + beside(links[1])) * 0.25;
            }
        }
    }

    /// The river's direction at `index`, towards its neighbour `next`.
    [[nodiscard]] Vec heading(int index, int next) const {
        const auto& links = pixels_[index].links;
        const bool goes_on = pixels_[index].degree > 1 && flows_through(index, next);
        return unit(places_[next] - places_[goes_on ? (links[0] == next ? links[1] : links[0]) : index]);
    }

    void add_chain(std::span<const int> chain) {
        const auto width_after = [&](std::size_t at) {
            const int index = flows_through(chain[at], chain[at + 1]) ? chain[at] : chain[at + 1];
            return static_cast<int>(std::lround(widths_[index]));
        };
        for (std::size_t start = 0, end = 0; start + 1 < chain.size(); start = end) {
            const int width = width_after(start);
            for (end = start + 1; end + 1 < chain.size() && end - start < longest_curve && width_after(end) == width;)
                ++end;
            if (start == 0 || reaches_.back().width != width || reaches_.back().points.size() > 3 * curves_in_reach)
                reaches_.push_back({{places_[chain[start]]}, width});
            add_curves(chain.subspan(start, end - start + 1));
        }
    }

    void add_curves(std::span<const int> chain) {
        const Vec start = places_[chain.front()];
        const Vec end = places_[chain.back()];
        const double third = length(end - start) / 3;
        const Vec first = start + heading(chain[0], chain[1]) * third;
        const Vec second = end + heading(chain.back(), chain[chain.size() - 2]) * third;
        const auto strays = [&](int index) {
            const double t = third > 0 ? dot(places_[index] - start, end - start) / (9 * third * third) : 0;
            const double s = 1 - t;
            return length(start * (s * s * s) + first * (3 * s * s * t) + second * (3 * s * t * t) + end * (t * t * t) -
                          places_[index]) > 0.3;
        };
        if (chain.size() > 2 && std::ranges::any_of(chain, strays)) {
            add_curves(chain.first(chain.size() / 2 + 1));
            return add_curves(chain.subspan(chain.size() / 2));
        }
        reaches_.back().points.insert(reaches_.back().points.end(), {first, second, end});
    }

    std::vector<SkeletonPixel> pixels_;
    std::vector<Vec> places_;
    std::vector<double> widths_;
    std::vector<RiverSegment> reaches_;
};

}  // namespace

std::vector<RiverSegment> trace_rivers(const RunImage& rivers, const std::function<bool(int, int)>& is_water) {
    RiverTracer tracer(rivers);
    // A river also runs on to the picture's edge.
    tracer.run_into_water(
        [&](int x, int y) { return x < 0 || y < 0 || x >= rivers.width() || y >= rivers.height() || is_water(x, y); });
    tracer.smooth();
    return tracer.reaches();
}

}  // namespace mapbake
