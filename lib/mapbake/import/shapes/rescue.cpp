#include "mapbake/import/shapes/rescue.hpp"

#include <fmt/core.h>

#include <map>

#include "mapbake/core/error.hpp"

namespace mapbake::shapes {
namespace {

/// Row and column, so that they sort in reading order.
using Spot = std::pair<int, int>;

std::vector<Point> steps_by_length(int radius) {
    std::vector<Point> steps;
    for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x) steps.push_back({x, y});
    }
    std::ranges::stable_sort(steps, {}, [](Point step) { return dot(step, step); });
    return steps;
}

RunImage with_dots(const RunImage& image, const std::map<Spot, std::uint32_t>& dots) {
    RunImage result(image.width());
    auto next = dots.begin();
    image.for_each_run([&](int y, int start, const Run& run) {
        for (; next != dots.end() && next->first < Spot(y, run.end); ++next) {
            const int x = next->first.second;
            if (x > start) result.append(x, run.value);
            result.append(start = x + 1, next->second);
        }
        if (run.end > start) result.append(run.end, run.value);
    });
    return result;
}

}  // namespace

std::vector<std::uint32_t> rescue_labels(RunImage& image, std::size_t count,
                                         const std::function<Point(std::uint32_t label)>& home_of) {
    std::vector<std::int64_t> pixels(count + 1);
    image.for_each_run([&](int /*y*/, int start, const Run& run) { pixels[run.value] += run.end - start; });
    // The sea may lose its last pixel.
    ++pixels[0];
    std::vector<std::uint32_t> lost;
    for (std::uint32_t label = 1; label <= count; ++label) {
        if (pixels[label] == 0) lost.push_back(label);
    }
    if (lost.empty()) return lost;
    const std::vector<Point> steps = steps_by_length(lost.size() < 100 ? 16 : 64);
    std::map<Spot, std::uint32_t> dots;
    // A pixel that could not be spared never can, so each search goes on from the last one at its place.
    std::map<Spot, std::size_t> tried;
    const auto take = [&](Point at, std::uint32_t label) {
        if (at.x < 0 || at.y < 0 || at.x >= image.width() || at.y >= image.height()) return false;
        std::int64_t& left = pixels[image.at(at.x, at.y)];
        if (left <= 1 || !dots.emplace(Spot(at.y, at.x), label).second) return false;
        --left;
        return true;
    };
    for (const std::uint32_t label : lost) {
        const Point home = home_of(label);
        std::size_t& step = tried[{home.y, home.x}];
        while (step < steps.size() && !take(home + steps[step], label)) ++step;
        if (step < steps.size()) continue;
        throw InputError({},
                         fmt::format("a map of {}x{} pixels has no room for all the provinces near x={} y={}",
                                     image.width(), image.height(), home.x, home.y),
                         "map-too-small");
    }
    image = with_dots(image, dots);
    return lost;
}

}  // namespace mapbake::shapes
