#pragma once

#include <functional>

#include "mapbake/model/palette.hpp"
#include "mapbake/model/style.hpp"

/// Changes to a palette that are a matter of looks, and so are made when a map is drawn and not in its textures.
namespace mapbake {

/// The land around each wasteland. It depends on no date.
class WastelandNeighbors {
public:
    WastelandNeighbors(const RunImage& lookup, bool wrap, const Palette& palette);

    /// Gives each wasteland that has no region the one that has at least half of the land provinces around it, and more
    /// than any other. Its colour moves towards that region's by `strength`.
    void paint(Palette& palette, double strength) const;

private:
    /// Sorted pairs of a wasteland and its neighbour.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> contacts_;
};

/// `palette` as `style` shows it. Wasteland is painted only if the regions are countries.
Palette styled(Palette palette, const Style& style, const WastelandNeighbors* neighbors);

/// Mutes all land but the provinces for which `is_chosen` holds.
void highlight(Palette& palette, const Style& style, const std::function<bool(std::uint32_t id)>& is_chosen);

}  // namespace mapbake
