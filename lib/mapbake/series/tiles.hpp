#pragma once

#include "mapbake/compute/device.hpp"
#include "mapbake/scene/scene_maker.hpp"
#include "mapbake/series/series_folder.hpp"
#include "mapbake/series/shard.hpp"

namespace mapbake {

/// An XYZ pyramid. At zoom 0 the map lies in the top left corner of one tile, and each zoom doubles it.
struct Pyramid {
    static constexpr int tile_side = 256;

    /// With no `deepest` zoom, it goes to four times the map's own size. Throws UsageError past the limits on output.
    Pyramid(int map_width, int map_height, std::optional<int> deepest);

    /// The whole map at one zoom.
    [[nodiscard]] View view(int zoom) const;

    int width;
    int height;
    /// Where a pixel of a tile is a pixel of the map.
    int native_zoom = 0;
    int max_zoom;
};

/// Writes this shard's tiles as `folder`/Z/X/Y.png. Each is that part of `render`'s picture, without a legend. What
/// lies beyond the map is transparent. Earlier tiles outside the pyramid are removed at the commit. `before_writing` is
/// called once a zoom's names are placed, and may throw.
SeriesTally write_tiles(OutputFolder& folder, SceneMaker& maker, const Pyramid& pyramid, Device& device,
                        const SeriesOptions& options, const std::function<void()>& before_writing);

}  // namespace mapbake
