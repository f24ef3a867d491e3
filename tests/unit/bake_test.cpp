#include "mapbake/bake/bake.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "mapbake/bake/baked_map.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/world/read_world.hpp"
#include "support.hpp"

namespace mapbake::test {
namespace {

TEST_CASE("a bake draws what a map in memory does, and only once") {
    const Folder folder;
    folder.write("provinces.png", labels_from({"aabb", "accb", "accb"}));
    const BakeRequest request{.sources = {folder / "provinces.png"}, .folder = folder / "out", .scale = 2};
    Diagnostics diagnostics;
    CHECK(!bake(request, diagnostics).was_up_to_date);
    CHECK(bake(request, diagnostics).was_up_to_date);

    BakedMap map(read_world(request.sources, {}, diagnostics), {}, diagnostics);
    CHECK(std::ranges::equal(read_image(folder / "out/map.png", disk()).bytes(), map.draw().bytes()));
    CHECK(ImageFile(folder / "out/map@2x.png", disk()).shape().width == 8);
}

TEST_CASE("a bake that its observer cancels at any stage leaves nothing") {
    const Folder folder;
    folder.write("provinces.png", labels_from({"ab"}));
    const BakeRequest request{.sources = {folder / "provinces.png"}, .folder = folder / "out", .is_vector = true};
    Diagnostics diagnostics;
    int last_stage = 0;
    for (; !disk().exists(folder / "out"); ++last_stage) {
        int stage = 0;
        const auto cancel = [&](std::string_view /*name*/) {
            if (stage++ == last_stage) throw UsageError("cancelled");
        };
        const std::string error = error_of([&] { bake(request, diagnostics, {cancel}); });
        CHECK(contains(error, "cancelled") != disk().exists(folder / "out"));
    }
    CHECK(last_stage > 3);
}

}  // namespace
}  // namespace mapbake::test
