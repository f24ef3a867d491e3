#include "mapbake/vector/rivers.hpp"

#include <doctest/doctest.h>

#include <map>

#include "mapbake/vector/skeleton.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

/// Digits are indices, `~` is water, and anything else is land.
std::vector<RiverSegment> rivers_in(const std::vector<std::string>& rows) {
    const auto index = [&](int x, int y) {
        return rows[y][x] >= '0' && rows[y][x] <= '9' ? rows[y][x] - '0' : no_river;
    };
    return trace_rivers(labels_from(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), index),
                        [&](int x, int y) { return rows[y][x] == '~'; });
}

/// How many reaches end at each place, as text.
std::string ends_of(const std::vector<RiverSegment>& reaches) {
    std::map<std::pair<double, double>, int> ends;
    for (const RiverSegment& reach : reaches) {
        for (const Vec end : {reach.points.front(), reach.points.back()}) ++ends[{end.x, end.y}];
    }
    std::string counts;
    for (const auto& [place, count] : ends) counts += count == 2 ? "" : std::to_string(count);
    return counts;
}

/// Pieces less holes, with pixels joined at corners too, from the counts of 2x2 patterns.
int euler_number(const std::function<bool(int, int)>& is_set, int width, int height) {
    int sum = 0;
    for (int y = -1; y < height; ++y) {
        for (int x = -1; x < width; ++x) {
            const std::array block{is_set(x, y), is_set(x + 1, y), is_set(x, y + 1), is_set(x + 1, y + 1)};
            const auto count = std::ranges::count(block, true);
            sum += count == 1 ? 1 : (count == 3 ? -1 : (count == 2 && block[0] == block[3] ? -2 : 0));
        }
    }
    return sum / 4;
}

}  // namespace

TEST_CASE("a river with a 2x2 clump is one clean line") {
    const auto reaches = rivers_in({"................",  //
                                    ".044444.........",  //
                                    ".....44.........",  //
                                    "......44444444~~",  //
                                    "................"});
    CHECK(ends_of(reaches) == "11");
    double x = 0;
    for (const RiverSegment& reach : reaches) {
        for (const Vec point : reach.points) CHECK(point.x >= std::exchange(x, point.x));
    }
    // It runs on into the water.
    CHECK(x == 14.5);
}

TEST_CASE("a side stream ends on the main river, which keeps its course and its width") {
    const auto reaches = rivers_in({"..........0..........",  //
                                    "..........3..........",  //
                                    "..........3..........",  //
                                    "..........3..........",  //
                                    "..........3..........",  //
                                    "..........1..........",  //
                                    ".9999999999999999999.",  //
                                    "....................."});
    CHECK(ends_of(reaches) == "1131");
    for (const RiverSegment& reach : reaches) {
        const bool is_main = std::abs(reach.points.front().x - reach.points.back().x) > 0.9;
        if (reach.points.front().y < 5) CHECK(reach.width == 3);
        if (!is_main) continue;
        CHECK(reach.width == 9);
        for (const Vec point : reach.points) CHECK(std::abs(point.y - 6.5) < 0.01);
    }
}

TEST_CASE("a river's staircase becomes a straight line") {
    std::vector<std::string> rows(24, std::string(64, '.'));
    for (int x = 2; x < 62; ++x) rows[1 + x / 3][x] = rows[1 + (x + 1) / 3][x] = '5';
    std::vector<double> offsets;
    for (const RiverSegment& reach : rivers_in(rows)) {
        for (const Vec point : reach.points) {
            if (point.x > 8 && point.x < 56) offsets.push_back(point.y - point.x / 3);
        }
    }
    REQUIRE(!offsets.empty());
    CHECK(std::ranges::max(offsets) - std::ranges::min(offsets) < 0.2);
}

TEST_CASE("thinning keeps every piece and every loop of any drawing, and its links are mutual") {
    for (int seed = 0; seed < 300; ++seed) {
        Dice dice(seed);
        const int width = dice.roll(1, 24);
        const int height = dice.roll(1, 24);
        const int density = dice.roll(1, 9);
        const RunImage image =
            labels_from(width, height, [&](int, int) { return dice.roll(0, 9) < density ? 5 : no_river; });
        const std::vector<SkeletonPixel> pixels = skeleton_of(image, no_river);
        std::map<std::pair<int, int>, int> kept;
        for (const SkeletonPixel& pixel : pixels)
            kept.emplace(std::pair(pixel.x, pixel.y), static_cast<int>(kept.size()));
        const auto was_set = [&](int x, int y) {
            return x >= 0 && y >= 0 && x < width && y < height && image.at(x, y) != no_river;
        };
        REQUIRE(euler_number(was_set, width, height) == euler_number(
                                                            [&](int x, int y) {
                                                                return kept.contains({x, y});
                                                            },
                                                            width, height));
        for (int index = 0; index < std::ssize(pixels); ++index) {
            for (const int other : std::span(pixels[index].links).first(pixels[index].degree))
                REQUIRE(std::ranges::count(std::span(pixels[other].links).first(pixels[other].degree), index) == 1);
        }
        for (const RiverSegment& reach : trace_rivers(image, [](int, int) { return false; })) {
            for (const Vec point : reach.points) REQUIRE(std::isfinite(point.x + point.y));
        }
    }
}
