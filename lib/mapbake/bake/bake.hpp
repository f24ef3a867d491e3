#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "mapbake/compute/device.hpp"
#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/path.hpp"
#include "mapbake/io/deflate.hpp"
#include "mapbake/raster/field.hpp"
#include "mapbake/world/read_options.hpp"

namespace mapbake {

/// The options of `mapbake bake`.
struct BakeRequest {
    /// As `read_world` takes them.
    std::vector<Path> sources;
    Path folder;
    ReadOptions reading;
    /// What to colour by; the world's default if it is empty.
    std::string mode;
    /// A built-in style's name, or a file.
    std::string style = "political";
    /// Its `wrap` is not used: the fields wrap as the world does.
    FieldOptions field;
    /// Of map@Nx.png. Without `is_vector` it is a whole number up to 8, and 1 makes no such file.
    double scale = 1;
    /// How to spell the scale in that name, if not in the shortest way.
    std::string scale_name;
    /// Also writes borders.json and map.svg, and draws map@Nx.png from the curves. The next three are for that.
    bool is_vector = false;
    double tolerance = 0;
    std::vector<Path> fonts;
    bool has_names = true;
    /// As `choose_device` takes it.
    std::string device = "auto";
    Compression compression = Compression::fast;
    /// Gets a rule for map.png, unless it is empty.
    Path depfile;
    /// Bakes even if nothing has changed, and replaces files that mapbake did not write.
    bool is_forced = false;
    /// Bakes again if the last bake had warnings, for a caller that must see them.
    bool repeats_warnings = false;
};

/// Optional calls on the way. If one throws, the folder stays as it was.
struct BakeObserver {
    /// The stage's warnings are in the diagnostics by then. The last call comes just before any file is replaced.
    std::function<void(std::string_view stage)> stage_done;
    /// Before any kernel runs on it.
    std::function<void(Device& device)> device_opened;
};

struct BakeResult {
    /// Nothing had changed since the last bake, so nothing was done.
    bool was_up_to_date = false;
    /// Of this bake, or else of that one.
    std::size_t warnings = 0;
    /// Outputs that may have been edited and were made again, each with where the earlier file now is.
    std::vector<std::pair<Path, Path>> set_aside;
    /// Pictures in the folder that are not the bake's to delete, and may now show another map.
    std::vector<Path> outdated;
};

/// Makes a bake folder from the sources: every file that the chain of tools writes, with the same bytes. The files are
/// replaced together, and only those that differ. Bakes into one folder take turns. A bad option throws UsageError
/// before any work is done.
BakeResult bake(const BakeRequest& request, Diagnostics& diagnostics, const BakeObserver& observer = {});

}  // namespace mapbake
