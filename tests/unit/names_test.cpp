#include <doctest/doctest.h>

#include <map>
#include <set>

#include "mapbake/coloring/styled_palette.hpp"
#include "mapbake/labels/region_names.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

/// Id 0 is sea, and each other id is a country of that number.
Palette sea_and_countries() {
    Palette palette{{.kind = Kind::sea}};
    for (std::uint16_t id = 1; id < 256; ++id) palette.push_back({.region = id});
    return palette;
}

std::string country_called(std::uint16_t region) {
    return std::array{"Ur", "Aragon", "Ðjúpivogur", "Holy Roman Empire"}.at(region % 4);
}

struct NamedMap {
    NamedMap(int width, int height, const std::function<std::uint32_t(int, int)>& id_at)
        : lookup(labels_from(width, height, id_at)), names(place(0)) {}

    std::vector<PlacedName> place(double least_size) {
        return placer.place({lookup, sea_and_countries()}, country_called, least_size);
    }

    /// What lies under the points of its glyphs, which must all be upright and on the map.
    [[nodiscard]] std::set<std::uint32_t> ground_of(const PlacedName& name) const {
        std::set<std::uint32_t> ids;
        for (const auto& [outline, pose, pen] : name.curve.place_glyphs(*name.text)) {
            REQUIRE(pose.axis.x >= -1e-9);
            for (const Outline::Node& node : outline->nodes()) {
                const Vec at = pose.place(node.at);
                if (node.role == Outline::Role::handle) continue;
                REQUIRE(Box{at.x, at.y, at.x, at.y}.meets({0, 0, lookup.width() - 1e-6, lookup.height() - 1e-6}));
                ids.insert(lookup.at(static_cast<int>(at.x), static_cast<int>(at.y)));
            }
        }
        return ids;
    }

    [[nodiscard]] std::vector<PlacedName> names_of(int region) const {
        std::vector<PlacedName> found;
        std::ranges::copy_if(names, std::back_inserter(found),
                             [&](const PlacedName& name) { return name.region == region; });
        return found;
    }

    RunImage lookup;
    Font font{{}, disk()};
    RegionNamePlacer placer{font};
    std::vector<PlacedName> names;
};

}  // namespace

TEST_CASE("the names of a 6x80 country and of a C-shaped one lie inside them") {
    for (const int around : {0, 2}) {
        const NamedMap thin(60, 100, [&](int x, int y) { return x >= 20 && x < 26 && y >= 10 && y < 90 ? 1 : around; });
        REQUIRE(thin.names_of(1).size() == 1);
        CHECK(thin.ground_of(thin.names_of(1)[0]) == std::set{1U});
        CHECK(thin.names_of(1)[0].curve.size > 2.5);
        CHECK(thin.names_of(1)[0].curve.length > 30);
    }
    // Open to each side in turn, around another country and around the sea.
    for (int turn = 0; turn < 8; ++turn) {
        const NamedMap ring(160, 160, [&](int x, int y) {
            const Vec at{x - 80.0, y - 80.0};
            const bool is_gap = std::array{at.x, at.y, -at.x, -at.y}.at(turn % 4) > 0.7 * length(at);
            return length(at) > 45 && length(at) < 70 && !is_gap ? 1 : (turn < 4 ? 2 : 0);
        });
        REQUIRE(ring.names_of(1).size() == 1);
        const PlacedName name = ring.names_of(1)[0];
        CHECK(name.curve.size > 7);
        CHECK(name.curve.curvature != 0);
        CHECK(ring.ground_of(name) == std::set{1U});
    }
}

TEST_CASE("nearby islands share a name, far ones and the two sides of the seam each have their own") {
    const NamedMap map(400, 120, [](int x, int y) {
        const bool is_in_row = y > 40 && y < 64;
        if (is_in_row && x > 60 && x < 200 && x % 28 < 21) return 1;
        if (is_in_row && x > 290 && x < 330) return 1;
        return y > 80 && (x < 50 || x >= 340) ? 5 : 0;
    });
    REQUIRE(map.names_of(1).size() == 2);
    CHECK(map.names_of(1)[0].curve.length > 90);
    REQUIRE(map.names_of(5).size() == 2);
    for (const PlacedName& name : map.names_of(5)) CHECK(map.ground_of(name).contains(5));
}

TEST_CASE("on any map, names keep off other countries and each other, and leaving small ones out moves none") {
    for (int seed = 0; seed < 25; ++seed) {
        Dice dice(seed);
        std::vector<std::pair<Vec, std::uint32_t>> centers;
        for (int i = dice.roll(2, 150); i > 0; --i)
            centers.emplace_back(Vec{dice.roll(0, 199) * 1.0, dice.roll(0, 149) * 1.0},
                                 std::max(dice.roll(-20, 20), 0));
        NamedMap map(200, 150, [&](int x, int y) {
            return std::ranges::min(centers, {},
                                    [&](const auto& center) {
                                        return length(center.first - Vec{1.0 * x, 1.0 * y});
                                    })
                .second;
        });
        std::map<std::pair<int, int>, const PlacedName*> inked;
        for (const PlacedName& name : map.names) {
            for (const std::uint32_t id : map.ground_of(name)) REQUIRE_MESSAGE((id == 0 || id == name.region), seed);
            for (const InkShape& glyph : name.curve.place_glyphs(*name.text)) {
                for (const Outline::Node& node : glyph.outline->nodes()) {
                    const Vec at = glyph.pose.place(node.at) * 2;
                    REQUIRE(inked.try_emplace({static_cast<int>(at.x), static_cast<int>(at.y)}, &name).first->second ==
                            &name);
                }
            }
        }
        for (const PlacedName& large : map.place(4)) {
            CHECK(std::ranges::any_of(map.names, [&](const PlacedName& name) {
                return length(name.curve.center - large.curve.center) == 0 && name.curve.size == large.curve.size;
            }));
        }
    }
}

TEST_CASE("wasteland is painted for three neighbours of four, and not on a tie") {
    const RunImage lookup = labels_from({"\1\1\2", "\3\5\2", "\3\4\4"});
    const auto painted = [&](std::array<std::uint16_t, 4> regions) {
        Palette palette(1);
        for (const std::uint16_t region : regions)
            palette.push_back({Rgb::hex(0x640000U * region), Kind::land, region});
        palette.push_back({{0, 0, 100}, Kind::wasteland});
        WastelandNeighbors(lookup, false, palette).paint(palette, 0.5);
        return palette[5];
    };
    CHECK(painted({1, 1, 2, 1}) == PaletteEntry{{50, 0, 50}, Kind::wasteland, 1, std::nullopt, /*is_painted=*/true});
    CHECK(painted({1, 2, 2, 1}) == PaletteEntry{{0, 0, 100}, Kind::wasteland, 0});
    CHECK(painted({2, 0, 2, 1}).region == 2);
    CHECK(painted({2, 0, 0, 0}).region == 0);
}
