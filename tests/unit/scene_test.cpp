#include "mapbake/scene/scene.hpp"

#include <doctest/doctest.h>

#include "mapbake/compute/host_device.hpp"
#include "mapbake/formats/style_file.hpp"
#include "mapbake/render/render.hpp"
#include "mapbake/series/canvas.hpp"
#include "mapbake/series/fingerprints.hpp"
#include "mapbake/vector/trace.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

/// Land and then sea, each 20 pixels wide. The view goes on across the seam.
struct Coast {
    Borders borders = trace(labels_from(40, 10, [](int x, int /*y*/) { return x / 20; }), {.wrap = true});
    Scene scene{borders, {{{1, 0, 0}, Kind::land, 1}, {{2, 0, 0}, Kind::sea}}, load_style("flat")};
    View view{1, 0, 0, 60, 10};

    /// A bar in one shade of red, along the middle row.
    void add_bar(LayerLevel level, std::uint8_t shade, double left, double right, bool is_static = false) {
        Outline line;
        line.move_to({left, 5});
        line.line_to({right, 5});
        scene.add_layer(
            {"bar", level, {{{shade, 0, 0}, 1, {{.outline = share(std::move(line)), .pen = 4}}}}, is_static});
    }
    [[nodiscard]] int red_at(int x) const { return to_image(render(scene, view, host_device())).pixel(x, 5)[0]; }
};

}  // namespace

TEST_CASE_FIXTURE(Coast, "layers are drawn by level and then in order, and only the map's repeat beyond the seam") {
    add_bar(LayerLevel::frame, 200, 3, 4);
    add_bar(LayerLevel::map, 100, 3, 12);
    add_bar(LayerLevel::map, 150, 11, 12);
    add_bar(LayerLevel::land, 50, 3, 30);
    const std::vector<int> seen{red_at(3), red_at(7), red_at(11), red_at(17), red_at(25), red_at(43), red_at(57)};
    CHECK(seen == std::vector{200, 100, 150, 50, 2, 100, 50});
}

TEST_CASE_FIXTURE(Coast, "a layer at any level changes a picture's fingerprint, and is redrawn on a canvas") {
    const auto fingerprint = [&] { return picture_fingerprint(static_fingerprint(scene, {}), scene, view); };
    const std::string bare = fingerprint();
    add_bar(LayerLevel::map, 9, 30, 35, /*is_static=*/true);
    const std::string before = fingerprint();
    CHECK(before != bare);
    Canvas canvas(scene, view, host_device(), /*keeps_changes=*/true);
    for (const LayerLevel level : {LayerLevel::land, LayerLevel::map, LayerLevel::frame}) {
        canvas.draw(scene);
        add_bar(level, 100, 8, 12);
        CHECK(fingerprint() != before);
        canvas.draw(scene);
        CHECK((canvas.changes().left == 6 && canvas.changes().top == 3));
        scene.remove_dynamic_layers();
        CHECK(fingerprint() == before);
    }
}
