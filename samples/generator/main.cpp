#include <fmt/core.h>

#include <algorithm>

#include "common/tool.hpp"
#include "game_folder.hpp"
#include "landscape.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/file_log.hpp"

namespace {

/// Holds a world until it is whole, so that a failure or a kill leaves nothing that passes for one.
class Draft {
public:
    explicit Draft(const mapbake::Path& output) : folder_(output / (std::string(mapbake::own_file_prefix) + "draft")) {
        for (const mapbake::FolderEntry& entry : mapbake::list_folder(output.string())) {
            if (entry.name != folder_.filename())
                throw mapbake::InputError({output.string()}, "this folder is not empty");
        }
        discard();
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() { discard(); }

    [[nodiscard]] const mapbake::Path& folder() const { return folder_; }

    void publish() const {
        auto entries = mapbake::list_folder(folder_.string());
        // No tool reads the folder until it has its map.
        std::partition(entries.begin(), entries.end(),
                       [](const mapbake::FolderEntry& entry) { return entry.name != "map"; });
        for (const auto& entry : entries)
            std::filesystem::rename(folder_ / entry.name, folder_.parent_path() / entry.name);
    }

private:
    void discard() const {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    mapbake::Path folder_;
};

}  // namespace

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("generate",
                     "Makes up a world, in the layout of Europa Universalis IV. The defaults give samples/world.",
                     {"mapbake generate -o my-world --seed 42",
                      "mapbake generate -o huge --width 17920 --height 6400 --provinces 200000 --no-landscape"});
    generator::Recipe recipe{.seed = 8, .width = 1600, .height = 800, .provinces = 600};
    bool has_no_landscape = false;
    tool.add_output("DIR", "The folder to make; it must be new or empty");
    tool.integer("--seed", "N", recipe.seed, 0, 100'000'000, "The same seed gives the same world");
    tool.integer("--width", "PX", recipe.width, 64, limits::image_side, "The map's width (default: 1600)");
    tool.integer("--height", "PX", recipe.height, 64, limits::image_side, "The map's height (default: 800)");
    tool.integer("--provinces", "N", recipe.provinces, 1, 1'000'000, "About how many land provinces (default: 600)");
    tool.flag("--no-landscape", has_no_landscape,
              "Leave out the heightmap and the rivers, which take most of the time");
    return tool.run(argc, argv, [&] {
        const Draft draft(tool.output);
        const generator::Geography geography = generator::make_geography(recipe);
        tool.lap("shape the land");
        const generator::Politics politics = generator::make_politics(geography, recipe);
        tool.lap("make up its history");
        generator::write_game_folder(draft.folder(), geography, politics);
        tool.lap("write the files");
        if (!has_no_landscape) generator::write_landscape(draft.folder() / "map", geography, recipe);
        draft.publish();
        tool.lap("raise the hills");
        tool.reporter.note(fmt::format("{} and {} countries", counted(geography.places.size() - 1, "province"),
                                       politics.countries.groups.size()));
    });
}
