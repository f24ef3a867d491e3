#include <doctest/doctest.h>

#include <map>
#include <set>

#include "mapbake/engines/nearest_provinces.hpp"
#include "mapbake/engines/shader_translation.hpp"
#include "mapbake/engines/texture_split.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

/// Water is 0. Nothing beyond the map's edge.
std::optional<std::uint32_t> neighbour_label(const RunImage& lookup, const Palette& palette, bool wrap, int x, int y) {
    if (wrap) x = wrap_around(x, lookup.width());
    if (x < 0 || y < 0 || x >= lookup.width() || y >= lookup.height()) return std::nullopt;
    return is_water(palette[lookup.at(x, y)].kind) ? 0 : lookup.at(x, y);
}

/// By label, the least squared distance to each other one within reach.
template <class LabelAt>
std::map<std::uint32_t, int> nearest_by_search(const LabelAt& label_at, int reach) {
    std::map<std::uint32_t, int> least;
    for (int dy = -reach; dy <= reach && label_at(0, 0) != 0U; ++dy) {
        for (int dx = -reach; dx <= reach; ++dx) {
            const auto label = label_at(dx, dy);
            const int square = dx * dx + dy * dy;
            if (!label || label == label_at(0, 0) || square > reach * reach) continue;
            int& known = least.emplace(*label, square).first->second;
            known = std::min(known, square);
        }
    }
    return least;
}

}  // namespace

TEST_CASE("tiles cover a map of any size once, fit the limit, and have their aprons") {
    Dice dice(7);
    for (int trial = 0; trial < 2000; ++trial) {
        const int limit = dice.roll(256, 700);
        const int width = trial % 4 == 0 ? limit + dice.roll(-9, 9) : dice.roll(1, 3000);
        const int height = dice.roll(1, 1500);
        const int apron = tile_alignment * dice.roll(1, 10);
        const bool wrap = trial % 3 == 0;
        CAPTURE(trial);
        Window last;
        std::set<std::string> suffixes;
        for (const auto& [area, frame, suffix] : split_textures(width, height, wrap, limit, apron)) {
            const bool starts_row = last.right % width == 0;
            REQUIRE((area.left == last.right % width && area.top == (starts_row ? last.bottom : last.top)));
            REQUIRE((starts_row || area.bottom == last.bottom));
            REQUIRE(round_up(std::max(frame.width(), frame.height()), tile_alignment) <= limit);
            REQUIRE((frame.left % tile_alignment == 0 && frame.top % tile_alignment == 0));
            REQUIRE(frame.right >=
                    (wrap && area.width() < width ? area.right + apron : std::min(area.right + apron, width)));
            REQUIRE(frame.top <= std::max(area.top - apron, 0));
            REQUIRE(suffixes.insert(suffix).second);
            last = area;
        }
        REQUIRE((last.right == width && last.bottom == height));
    }
    CHECK(split_textures(4096, 4096, true, 4096, 16).size() == 1);
}

TEST_CASE("each node lists the nearest pixels of the nearest provinces") {
    for (int seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        // The last ones have several blocks of nodes each way, or the longest reach.
        const bool is_large = seed >= 24;
        const RunImage lookup =
            is_large ? random_labels(dice, 150, 110) : random_labels(dice, dice.roll(1, 40), dice.roll(1, 24));
        Palette palette(lookup.highest_value() + 1);
        for (std::size_t id = 3; id < palette.size(); id += 4) palette[id].kind = Kind::sea;
        const bool wrap = seed % 2 == 0;
        const NearestGrid grid = NearestGrid::for_reach(seed == 29 ? NearestGrid::farthest_reach : dice.roll(1, 16));
        const Window frame{wrap ? -8 : 0, lookup.height() / 3, lookup.width(), lookup.height()};
        const Image image = nearest_provinces(lookup, palette, wrap, frame, grid);
        const int columns = image.shape().width;
        const int rows = image.shape().height / grid.stride;
        for (int node = 0; node < rows * columns; ++node) {
            const auto label_at = [&](int dx, int dy) {
                return neighbour_label(lookup, palette, wrap, frame.left + node % columns * grid.stride + dx,
                                       frame.top + node / columns * grid.stride + dy);
            };
            auto left = nearest_by_search(label_at, grid.reach);
            for (int entry = 0; entry < 2 * grid.stride; ++entry) {
                const std::uint8_t* pair =
                    image.pixel(node % columns, entry / 2 * rows + node / columns) + entry % 2 * 2;
                const int dx = pair[0] - 128;
                const int dy = pair[1] - 128;
                REQUIRE((dx == 0 && dy == 0) == left.empty());
                if (left.empty()) continue;
                for (const auto& other : left) REQUIRE(dx * dx + dy * dy <= other.second);
                REQUIRE(left.erase(label_at(dx, dy).value()) == 1);
            }
        }
    }
}

TEST_CASE("a shader is respelled for each language, but not its comments") {
    const std::string source =
        "const vec2 A = vec2(1.0, 2.0);  // a float for mix\n"
        "struct S { int n; bool b; };\n"
        "S f(S s, ivec2 at) { for (int i = 0; i < 2; i++) { float x = mix(A.x, float(i), 0.5); } S t; return t; }";
    CHECK(translate_shader(source, ShaderLanguage::godot) == source);
    CHECK(translate_shader(source, ShaderLanguage::hlsl) ==
          "static const float2 A = float2(1.0, 2.0);  // a float for mix\n"
          "struct S { int n; bool b; };\n"
          "S f(S s, int2 at) { [loop] for (int i = 0; i < 2; i++) { float x = lerp(A.x, float(i), 0.5); } "
          "S t; return t; }");
    CHECK(translate_shader(source, ShaderLanguage::wgsl) ==
          "const A: vec2<f32> = vec2<f32>(1.0, 2.0);  // a float for mix\n"
          "struct S { n: i32, b: bool, }\n"
          "fn f(s: S, at: vec2<i32>) -> S { for (var i: i32 = 0; i < 2; i++) { var x: f32 = mix(A.x, f32(i), 0.5); } "
          "var t: S; return t; }");
}
