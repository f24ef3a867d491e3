#include <doctest/doctest.h>

#include <map>
#include <set>

#include "mapbake/core/footprints.hpp"
#include "mapbake/core/pieces.hpp"
#include "mapbake/import/import_picture.hpp"
#include "mapbake/import/settle_draft.hpp"
#include "support.hpp"

namespace mapbake::test {
namespace {

ImportedPicture import_colors(const RunImage& colors, const PictureOptions& options = {}) {
    Image image = to_image(to_picture(colors, PixelFormat::rgb8));
    return import_picture(image, options);
}

/// The labels are the digits from 1.
SourceDraft draft_of(std::initializer_list<std::string_view> rows, std::vector<DraftProvince> provinces) {
    return {.labels = labels_from(rows).transformed([](std::uint32_t digit) { return digit - '0'; }),
            .columns = {{"name"}},
            .provinces = std::move(provinces)};
}

}  // namespace

TEST_CASE("pieces have the pixels and sides that counting gives") {
    Dice dice(1);
    for (int round = 0; round < 40; ++round) {
        const RunImage labels = random_labels(dice, dice.roll(1, 40), dice.roll(1, 40));
        std::map<std::uint32_t, std::pair<std::int64_t, std::int64_t>> counted;
        for (int y = 0; y < labels.height(); ++y) {
            for (int x = 0; x < labels.width(); ++x) {
                const std::uint32_t own = labels.at(x, y);
                ++counted[own].first;
                for (const auto& [u, v] : {std::pair{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
                    if (u < 0 || v < 0 || u == labels.width() || v == labels.height() || labels.at(u, v) != own)
                        ++counted[own].second;
                }
            }
        }
        decltype(counted) found;
        for (const ConnectedPiece& piece : find_pieces(labels).list) {
            found[piece.value].first += piece.build.pixels;
            found[piece.value].second += piece.build.perimeter;
        }
        CHECK(found == counted);
    }
}

TEST_CASE("a line of any width is split along its middle, between light and dark alike") {
    for (const int width : {2, 4, 6, 10, 16}) {
        CAPTURE(width);
        const ImportedPicture found = import_colors(labels_from(200, 200, [&](int x, int y) -> std::uint32_t {
            if (std::abs(2 * x - 199) < width || std::abs(2 * y - 199) < width) return 0;
            return x < 100 ? 0xFFFFFF : 0x206020;
        }));
        CHECK(found.rule == ProvinceRule::outlines);
        CHECK(found.labels == labels_from(200, 200, [](int x, int y) { return 1U + x / 100 + y / 100 * 2; }));
    }
}

TEST_CASE("any picture gives provinces that cover it, each with a point inside") {
    Dice dice(2);
    for (int round = 0; round < 400; ++round) {
        CAPTURE(round);
        const std::uint32_t step = round % 3 == 0 ? 0x010101 : 0x9E3779;
        const RunImage colors =
            random_labels(dice, dice.roll(1, 90), dice.roll(1, 90)).transformed([&](std::uint32_t label) {
                return (label * step + (round % 5 == 0 ? dice.roll(0, 6) : 0)) & 0xFFFFFFU;
            });
        PictureOptions options;
        if (round % 2 == 0) options.rule = ProvinceRule::outlines;
        if (round % 7 == 0) options.min_area = dice.roll(1, 300);
        const ImportedPicture found = import_colors(colors, options);
        REQUIRE(found.labels.height() == colors.height());
        REQUIRE(found.labels.highest_value() == found.provinces.size());
        const auto footprints = measure_footprints(found.labels, found.provinces.size());
        CHECK(footprints[0].pixels == 0);
        for (std::uint32_t label = 1; label < footprints.size(); ++label) {
            CHECK(found.labels.at(footprints[label].x, footprints[label].y) == label);
            CHECK((footprints[label].pixels >= options.min_area.value_or(1) || footprints.size() == 2));
        }
    }
}

TEST_CASE("a draft's keys find their rows wherever the provinces have gone") {
    Diagnostics diagnostics;
    const DraftProvince north{.key = "north", .color = 1, .cells = {"North"}};
    const DraftProvince south{.key = "south", .color = 2, .cells = {"South"}};
    const SettledSource first = settle_draft(draft_of({"111", "222"}, {north, south}), {"t.csv"}, diagnostics);
    CHECK(first.table ==
          "id,color,name,kind,owner,x,y,pixels\nnorth,#010000,North,land,,1,0,3\nsouth,#020000,South,land,,1,1,3\n");

    const std::string edited = "id;color;name;x;y\nsouth;#020000;Mine;1;1\nnorth;#010000;North;1;0";
    const DraftProvince sea{.color = 3, .kind = Kind::sea, .cells = {""}};
    SourceDraft draft = draft_of({"222", "113"}, {north, south, sea});
    draft.has_data = true;
    const SettledSource second = settle_draft(draft, {"t.csv", edited, first.colors}, diagnostics);
    CHECK(second.table == "id;color;name;x;y\nsouth;#020000;Mine;1;0\nnorth;#010000;North;0;1\n1;#030000;;2;1\n");
    CHECK(second.differing_cells == 1);
    CHECK(codes_of(diagnostics).empty());
}

TEST_CASE("no two provinces get one colour, nor that of a row that is gone") {
    Diagnostics diagnostics;
    const DraftProvince grey{.color = 0x505050, .cells = {""}};
    const SettledSource settled =
        settle_draft(draft_of({"123"}, {grey, grey, grey}), {"t.csv", "id,color\n8,#505050\n"}, diagnostics);
    CHECK(std::set{0x505050U, settled.colors.at(0, 0), settled.colors.at(1, 0), settled.colors.at(2, 0)}.size() == 4);
    CHECK(contains(settled.table, "\n11,"));
    CHECK(codes_of(diagnostics) == "unpainted-province");
}

}  // namespace mapbake::test
