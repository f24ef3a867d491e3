#pragma once

#include <functional>
#include <vector>

#include "mapbake/compute/device.hpp"
#include "mapbake/scene/scene_maker.hpp"
#include "mapbake/series/series_folder.hpp"
#include "mapbake/series/shard.hpp"

namespace mapbake {

/// `from`, each step of `every` after it, and `to`. A step is years, months or days, as in `5y`, `6m` or `10d`. Throws
/// UsageError.
std::vector<Date> frame_dates(Date from, Date to, std::string_view every);

struct Timelapse {
    std::vector<Date> dates;
    TextLayout layout;
    bool has_caption = true;
    /// For an animation.
    double frames_in_second = 10;
    /// Brings the scene maker's parts to a date, and calls its `recolor`.
    std::function<void(Date)> go_to;
    /// Called before each frame is written. It may throw.
    std::function<void()> before_writing;
};

/// Writes this shard's frames into `folder`, as frame-00001.png and on, with their dates in frames.csv. Frames of an
/// earlier, longer timelapse are removed.
SeriesTally write_frames(OutputFolder& folder, SceneMaker& maker, const Timelapse& timelapse, Device& device,
                         const SeriesOptions& options);

/// Writes what changes in this shard's frames into `parts_folder(name)`. A run that is not one of several shards then
/// joins them into the animated PNG `name`, and removes them.
SeriesTally write_animation(OutputFolder& folder, const std::string& name, SceneMaker& maker,
                            const Timelapse& timelapse, Device& device, const SeriesOptions& options);

inline std::string parts_folder(const std::string& animation) {
    return animation + ".parts";
}

}  // namespace mapbake
