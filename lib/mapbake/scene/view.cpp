#include "mapbake/scene/view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "mapbake/core/error.hpp"
#include "mapbake/core/picture.hpp"
#include "mapbake/core/text.hpp"

namespace mapbake {

Crop parse_crop(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view part : split(text, ',')) numbers.push_back(parse_number(trim(part)).value_or(NAN));
    if (numbers.size() != 4 || !(std::isfinite(numbers[0] + numbers[1]) && numbers[2] > 0 && numbers[3] > 0)) {
        throw UsageError(
            fmt::format("'{}' is not a crop: write X,Y,WIDTH,HEIGHT in source pixels, as in 100,50,320,240", text));
    }
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

View make_view(int map_width, int map_height, bool wrap, const Crop& crop, double scale) {
    if (!(scale >= View::least_scale && scale <= View::greatest_scale)) {
        throw UsageError(fmt::format("the scale would be {:g}; it must be from {} to {}", scale, View::least_scale,
                                     View::greatest_scale));
    }
    const int beyond = wrap ? map_width : 0;
    if (crop.x < -beyond || crop.x + crop.width > map_width + beyond || crop.y < 0 ||
        crop.y + crop.height > map_height) {
        throw UsageError(fmt::format("the crop leaves the map, which is {}x{} pixels", map_width, map_height));
    }
    const auto pixels = [&](double distance) { return static_cast<int>(std::floor(distance * scale + 0.5 + 1e-6)); };
    // Both ends are rounded, so that crops which touch give pictures which do.
    View view{scale, pixels(crop.x), pixels(crop.y)};
    view.width = std::max(pixels(crop.x + crop.width) - view.left, 1);
    view.height = std::max(pixels(crop.y + crop.height) - view.top, 1);
    check_output_size(view.width, view.height);
    // A crop of less than a pixel must not be pushed off the map.
    view.left = std::max(std::min(view.left, pixels(map_width + beyond) - view.width), pixels(-beyond));
    view.top = std::max(std::min(view.top, pixels(map_height) - view.height), 0);
    return view;
}

}  // namespace mapbake
