// Times the library's main calls, from memory to memory. Prints a line for each: its seconds, and then its name.

#include <fmt/core.h>

#include <optional>

#include "common/tool.hpp"
#include "mapbake/bake/baked_map.hpp"
#include "mapbake/coloring/map_modes.hpp"
#include "mapbake/compute/host_device.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/raster/upscale.hpp"
#include "mapbake/render/render.hpp"
#include "mapbake/scene/scene_maker.hpp"
#include "mapbake/textures/match_colors.hpp"
#include "mapbake/vector/trace.hpp"
#include "mapbake/world/read_world.hpp"
#include "timing.hpp"

namespace {

using namespace mapbake;

/// Computes every pixel, and keeps none.
void paint_away(const Picture& picture) {
    paint_bands(
        picture, [](int /*band*/, int /*worker*/, const auto& paint) { paint([](const Rows& /*rows*/) {}); }, nullptr);
}

}  // namespace

int main(int argc, char** argv) {
    tools::Tool tool("library-timer", "Times the library's main calls.", {"mapbake-library-timer samples/world"});
    std::string source;
    int runs = 3;
    tool.text("SOURCE", "", source, "A game folder or a plain source's folder", tools::required);
    tool.integer("--runs", "N", runs, 1, 1000, "How many runs to take the best of");
    return tool.run(argc, argv, [&] {
        const auto time = [&](std::string_view call, const auto& work) {
            fmt::print("{} {}\n", least_seconds(runs, work), call);
        };
        Diagnostics ignored;
        const Style style;
        MapParts parts;
        const World& world = parts.world;
        RunImage& ids = parts.textures.lookup.ids;
        time("`read_world`", [&] { parts.world = read_world({source}, {}, ignored); });
        time("`make_lookup`", [&] { ids = make_lookup(world, ignored); });
        parts.textures.lookup.wrap = world.wrap_x;
        parts.textures.mode = world.default_mode;
        time("`make_palette`",
             [&] { parts.textures.palette = make_palette(world, ids, world.default_mode, style.fill, {}, ignored); });
        time("`distance_field`", [&] { paint_away(distance_field(ids, {}, host_device())); });
        time("`trace`", [&] { parts.borders = trace(ids, {world.wrap_x}); });
        time("`render`, with its scene and names", [&] {
            SceneMaker maker(parts, style, {}, ignored);
            const View view{1, 0, 0, world.width, world.height};
            maker.add_text({view, view.box()});
            paint_away(render(maker.scene(), view, host_device()));
        });

        std::optional<BakedMap> map;
        time("`BakedMap`", [&] { map.emplace(world, BakeOptions(), ignored); });
        Image picture;
        time("... `draw`", [&] { picture = map->draw(); });
        time("... `province_at`, for a million pixels", [&] {
            for (std::uint64_t pick = 0; pick < 1'000'000; ++pick) {
                const std::uint64_t chance = scramble(pick);
                [[maybe_unused]] const Province* volatile found = map->province_at(
                    static_cast<int>(chance % world.width), static_cast<int>((chance >> 32U) % world.height));
            }
        });
        time("`upscale`", [&] { paint_away(upscale(picture, {}, host_device())); });
    });
}
