#include "mapbake/vector/trace.hpp"

#include <doctest/doctest.h>

#include <map>
#include <numbers>
#include <set>

#include "mapbake/core/parallel.hpp"
#include "mapbake/export/meshes.hpp"
#include "mapbake/formats/borders_json.hpp"
#include "mapbake/graph/traced_graph.hpp"
#include "mapbake/vector/dissolve.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

/// Each pixel's label, by counting the rings of each face to the left of its centre. 0 where none or several hold it.
RunImage rasterised(const Borders& borders, std::span<const Face> faces) {
    std::vector<std::vector<std::uint32_t>> holders(static_cast<std::size_t>(borders.width) * borders.height);
    for (const Face& face : faces) {
        std::vector<bool> is_inside(holders.size());
        for (const Ring& ring : face.rings) {
            const auto points = borders.polygon(ring);
            for (std::size_t i = 1; i < points.size(); ++i) {
                const Vec a = in_pixels(points[i - 1]);
                const Vec b = in_pixels(points[i]);
                for (int y = static_cast<int>(std::min(a.y, b.y)); y < std::max(a.y, b.y) && y < borders.height; ++y) {
                    if ((a.y < y + 0.5) == (b.y < y + 0.5)) continue;
                    const double crossing = a.x + (b.x - a.x) * (y + 0.5 - a.y) / (b.y - a.y);
                    for (int x = static_cast<int>(std::ceil(crossing - 0.5)); x < borders.width; ++x)
                        is_inside[y * borders.width + x].flip();
                }
            }
        }
        for (std::size_t i = 0; i < holders.size(); ++i) {
            if (is_inside[i]) holders[i].push_back(face.id);
        }
    }
    return labels_from(borders.width, borders.height, [&](int x, int y) {
        const auto& ids = holders[y * borders.width + x];
        return ids.size() == 1 ? ids[0] : 0;
    });
}

double area_of(const Borders& borders, const Face& face) {
    double area = 0;
    for (const Ring& ring : face.rings) area += ring_area(borders.polygon(ring));
    return area;
}

/// The pairs of segments that meet without sharing an end, by trying them all.
int count_crossings(const Borders& borders) {
    std::vector<std::pair<Point, Point>> segments;
    for (int arc = 0; std::cmp_less(arc, borders.arcs.size()); ++arc) {
        const auto points = borders.polygon(arc);
        for (std::size_t i = 1; i < points.size(); ++i) segments.emplace_back(points[i - 1], points[i]);
    }
    const auto top = [](const auto& segment) { return std::min(segment.first.y, segment.second.y); };
    std::ranges::sort(segments, {}, top);
    int count = 0;
    for (auto one = segments.begin(); one != segments.end(); ++one) {
        const auto [a, b] = *one;
        for (auto other = one + 1; other != segments.end() && top(*other) <= std::max(a.y, b.y); ++other) {
            const auto [c, d] = *other;
            count += a != c && a != d && b != c && b != d && segments_meet(a, b, c, d) ? 1 : 0;
        }
    }
    return count;
}

/// The arcs between two labels, as curves with their starts.
std::vector<std::pair<Point, Curve>> curves_between(const Borders& borders, std::uint32_t a, std::uint32_t b) {
    std::vector<std::pair<Point, Curve>> curves;
    for (int arc = 0; std::cmp_less(arc, borders.arcs.size()); ++arc) {
        if (std::minmax(borders.arcs[arc].left, borders.arcs[arc].right) != std::minmax(a, b)) continue;
        borders.for_each_curve(arc, [&](Point start, const Curve& curve) { curves.emplace_back(start, curve); });
    }
    return curves;
}

/// The sharpest turn from one curve to the next along a ring, in degrees.
double sharpest_turn(const Borders& borders, const Ring& ring) {
    std::vector<std::pair<Vec, Vec>> headings;
    for (const ArcRef ref : ring) {
        borders.for_each_curve(ref, [&](Point start, const Curve& curve) {
            headings.emplace_back(in_pixels(curve.first_handle - start),
                                  in_pixels(curve.end - (curve.is_line() ? start : curve.second_handle)));
        });
    }
    double sharpest = 0;
    Vec previous = headings.back().second;
    for (const auto& [leaving, arriving] : headings) {
        sharpest = std::max(sharpest, std::abs(std::atan2(cross(previous, leaving), dot(previous, leaving))));
        previous = arriving;
    }
    return sharpest * 180 / std::numbers::pi;
}

RunImage random_map(Dice& dice, int largest) {
    const int width = dice.roll(1, largest);
    return random_labels(dice, width, dice.roll(1, largest));
}

}  // namespace

TEST_CASE("every pixel stays in its province, and in its region, and no borders cross") {
    Dice dice(20);
    for (int round = 0; round < 200; ++round) {
        const RunImage lookup = random_map(dice, round < 60 ? 6 : 44);
        const Borders borders = trace(lookup, {.wrap = round % 2 == 0});
        INFO("round ", round);
        CHECK(rasterised(borders, borders.faces) == lookup);
        CHECK(count_crossings(borders) == 0);
        const auto region_of = [](std::uint32_t id) { return id % 2 + 1; };
        CHECK(rasterised(borders, dissolve(borders, region_of)) == lookup.transformed(region_of));
    }
}

TEST_CASE("a border that is straight for many thousands of pixels keeps clear of their centres") {
    for (const int height : {16384, 32767}) {
        const Borders borders = trace(labels_from(7, height, [](int x, int y) { return x == 6 && y >= 10 ? 2 : 1; }));
        const std::vector<Point> strip = borders.polygon(borders.faces.back().rings.front());
        for (int y = 10; y < 100; ++y) {
            CHECK(encloses(strip, to_point({6.5, y + 0.5})));
            CHECK_FALSE(encloses(strip, to_point({5.5, y + 0.5})));
        }
    }
}

TEST_CASE("with a tolerance nothing crosses, vanishes or strays too far") {
    Dice dice(21);
    for (int round = 0; round < 80; ++round) {
        const RunImage lookup = random_map(dice, 40);
        const double tolerance = std::array{0.4, 1.5, 4.0, 32.0}.at(round % 4);
        const Borders borders = trace(lookup, {round % 3 == 0, tolerance});
        INFO("round ", round);
        CHECK(count_crossings(borders) == 0);
        CHECK(std::ranges::all_of(borders.faces, [&](const Face& face) { return area_of(borders, face) > 0; }));
        const RunImage drawn = rasterised(borders, borders.faces);
        int strays = 0;
        for (int i = 0; i < lookup.width() * lookup.height(); ++i) {
            const Point pixel{i % lookup.width(), i / lookup.width()};
            double nearest = 1e9;
            lookup.for_each_run([&](int y, int start, const Run& run) {
                if (run.value == drawn.at(pixel.x, pixel.y))
                    nearest =
                        std::min(nearest, std::hypot(pixel.x - std::clamp(pixel.x, start, run.end - 1), pixel.y - y));
            });
            strays += nearest > tolerance + 1.42 ? 1 : 0;
        }
        CHECK(strays == 0);
    }
}

TEST_CASE("a one-pixel island, enclave and neck, and parts that touch at corners, are all kept") {
    const RunImage lookup = labels_from({"..........", ".a..bbb...", "....beb.c.", "....bbb..c", ".dd.....c.",
                                         ".ddddd....", "....dd.fg.", ".......hi."});
    for (const double tolerance : {0.0, 1.5, 20.0}) {
        const Borders borders = trace(lookup, {.tolerance = tolerance});
        CHECK(group_by_id(borders.faces).size() == 10);
        for (const Face& face : borders.faces) CHECK(area_of(borders, face) > 0.25);
        CHECK(count_crossings(borders) == 0);
        if (tolerance == 0) CHECK(rasterised(borders, borders.faces) == lookup);
    }
}

TEST_CASE("a rectangle stays a rectangle") {
    for (const Point size : {Point{2, 9}, Point{3, 3}, Point{20, 11}}) {
        const RunImage lookup =
            labels_from(30, 20, [&](int x, int y) { return x >= 4 && x < 4 + size.x && y >= 5 && y < 5 + size.y; });
        for (const double tolerance : {0.0, 1.5}) {
            std::set<std::pair<int, int>> corners;
            for (const auto& [start, curve] : curves_between(trace(lookup, {.tolerance = tolerance}), 0, 1)) {
                CHECK(curve.is_line());
                corners.emplace(start.x, start.y);
            }
            const Point far = (Point{4, 5} + size) * units_per_pixel;
            CHECK(corners == std::set<std::pair<int, int>>{{4000, 5000}, {4000, far.y}, {far.x, 5000}, {far.x, far.y}});
        }
    }
}

TEST_CASE("rectangles keep their sides beside a neighbour that is out of line, and on a chessboard") {
    const RunImage bricks = labels_from(
        45, 20, [](int x, int y) { return x >= 3 && x < 37 && y >= 4 - x / 20 && y < 14 - x / 20 ? 1 + x / 20 : 0; });
    for (const RunImage& lookup : {bricks, labels_from(30, 30, [](int x, int y) { return (x / 5 + y / 5) % 2; })}) {
        const Borders borders = trace(lookup);
        CHECK(std::ranges::all_of(borders.curves, [](const Curve& curve) {
            return curve.is_line() && (curve.end.x + 5) % units_per_pixel < 10 &&
                   (curve.end.y + 5) % units_per_pixel < 10;
        }));
        CHECK(count_crossings(borders) == 0);
    }
}

TEST_CASE("a hexagon stays a hexagon, and a disc stays round") {
    for (const double turn : {0.0, std::numbers::pi / 6, 0.3}) {
        const auto towards = [&](double sixths) {
            return Vec{std::cos(turn + sixths * std::numbers::pi / 3), std::sin(turn + sixths * std::numbers::pi / 3)};
        };
        const Vec centre{30.2, 29.9};
        const RunImage lookup = labels_from(60, 60, [&](int x, int y) {
            return std::ranges::all_of(std::array{0.5, 1.5, 2.5}, [&](double side) {
                return std::abs(dot(Vec{x + 0.5, y + 0.5} - centre, towards(side))) < 22 * 0.866;
            });
        });
        const auto curves = curves_between(trace(lookup), 0, 1);
        REQUIRE(curves.size() == 6);
        for (const auto& [start, curve] : curves) {
            CHECK(curve.is_line());
            CHECK(std::abs(length(in_pixels(start) - centre) - 22) < 0.7);
        }
    }
    for (const double radius : {7.0, 16.0, 27.5}) {
        const Borders borders =
            trace(labels_from(60, 60, [&](int x, int y) { return std::hypot(x - 29.3, y - 29.8) < radius; }));
        CHECK(sharpest_turn(borders, borders.faces.back().rings[0]) < 1);
        for (const Point point : borders.polygon(borders.faces.back().rings[0]))
            CHECK(std::abs(length(in_pixels(point) - Vec{29.8, 30.3}) - radius) < 0.35);
    }
}

TEST_CASE("a shallow staircase is one straight line") {
    for (const double slope : {0.83, 0.47, 1 / 3.0, 0.11, 1 / 37.0, 1 / 150.0}) {
        const auto curves = curves_between(
            trace(labels_from(200, 80, [&](int x, int y) { return y + 0.5 > 3.7 + slope * (x + 0.5); })), 0, 1);
        REQUIRE(curves.size() == 1);
        CHECK(curves[0].second.is_line());
    }
}

TEST_CASE("an outline flows through the junctions where province lines meet it") {
    const Borders borders = trace(labels_from(70, 70, [](int x, int y) {
        return std::hypot(x - 35, y - 34.6) > 29 ? 0 : static_cast<int>((std::atan2(y - 32, x - 33) + 4) / 0.9) + 1;
    }));
    const auto country = dissolve(borders, [](std::uint32_t id) { return id > 0; });
    REQUIRE(country.back().rings[0].size() >= 7);
    CHECK(sharpest_turn(borders, country.back().rings[0]) < 1);
}

TEST_CASE("a border runs smoothly across the seam, and is one road") {
    const RunImage lookup =
        labels_from(60, 40, [](int x, int y) { return std::hypot((x + 30) % 60 - 26.4, y - 19.7) < 13; });
    const Borders borders = trace(lookup, {.wrap = true});
    std::multiset<int> heights;
    for (const Point junction : borders.junctions) heights.insert(junction.y);
    for (const int y : heights) CHECK(heights.count(y) == 2);
    const Graph graph = traced_graph(borders);
    REQUIRE((graph.roads.size() == 1 && graph.sites.size() == 1));
    CHECK(graph.roads[0].length == doctest::Approx(2 * std::numbers::pi * 13).epsilon(0.01));
    CHECK(traced_graph(trace(lookup)).roads.size() == 2);
}

TEST_CASE("the graph's neighbours are those of the pixels, and its links are mutual") {
    Dice dice(22);
    for (int round = 0; round < 60; ++round) {
        const RunImage lookup = random_map(dice, 30);
        const bool wrap = round % 2 == 0;
        std::map<std::uint32_t, std::set<std::uint32_t>> touching;
        for_each_contact(lookup, wrap, [&](std::uint32_t a, std::uint32_t b) {
            touching[a].insert(b);
            touching[b].insert(a);
        });
        const Graph graph = traced_graph(trace(lookup, {.wrap = wrap}));
        for (const Cell& cell : graph.cells) {
            CHECK(std::ranges::equal(cell.neighbors, touching[cell.id]));
            CHECK(std::ranges::all_of(
                cell.sites, [&](int site) { return std::ranges::binary_search(graph.sites[site].cells, cell.id); }));
            CHECK(std::ranges::all_of(
                cell.roads, [&](int road) { return std::ranges::binary_search(graph.roads[road].cells, cell.id); }));
        }
    }
}

TEST_CASE("triangles cover each face exactly, and no ribbon folds") {
    Dice dice(23);
    for (int round = 0; round < 60; ++round) {
        const Borders borders = trace(random_map(dice, 40), {.tolerance = round % 3 == 0 ? 2.0 : 0});
        const auto areas_of = [](const Mesh& mesh) {
            std::vector<double> areas;
            for (const auto& [a, b, c] : mesh.triangles) {
                areas.push_back(cross(mesh.vertices[c].position - mesh.vertices[a].position,
                                      mesh.vertices[b].position - mesh.vertices[a].position) /
                                2);
            }
            return areas;
        };
        int faults = 0;
        for (const Face& face : borders.faces) {
            Mesh mesh;
            add_fill(mesh, borders, face);
            double covered = 0;
            for (const double area : areas_of(mesh)) covered += std::abs(area);
            faults += std::abs(covered - area_of(borders, face)) > 1e-6 ||
                              mesh.triangles.size() != mesh.vertices.size() + 2 * face.rings.size() - 4
                          ? 1
                          : 0;
        }
        Mesh ribbons;
        for (int arc = 0; std::cmp_less(arc, borders.arcs.size()); ++arc) add_ribbon(ribbons, borders, arc, 1.5);
        CHECK(faults == 0);
        CHECK(std::ranges::min(areas_of(ribbons)) > -1e-9);
    }
}

TEST_CASE("borders do not depend on the threads, and survive their file") {
    const Folder folder;
    Dice dice(24);
    const RunImage lookup =
        labels_from(90, 70, [&](int x, int y) { return (x / 7 + y / 5 + dice.roll(0, 8) / 8) % 5; });
    for (const int threads : {1, 4}) {
        set_thread_count(threads);
        write_file(folder / std::to_string(threads), [&](OutputFile& file) {
            write_borders(file, trace(lookup, {true, 1}));
        });
    }
    set_thread_count(0);
    write_file(folder / "again", [&](OutputFile& file) { write_borders(file, load_borders(folder / "1", disk())); });
    CHECK(disk().read(folder / "1") == disk().read(folder / "4"));
    CHECK(disk().read(folder / "1") == disk().read(folder / "again"));
}
