#pragma once

#include "grid.hpp"
#include "land.hpp"

namespace mapbake::generator {

/// How far the land stands out from that around it, against how much it usually does on this map.
class Ridges {
public:
    /// `land` has heights, and must outlive this. What counts are ridges about a province's `width` apart.
    Ridges(const Land& land, double width);

    /// On land: from -1 in a gorge to 1 on the sharpest crest.
    [[nodiscard]] double at(int x, int y) const;

private:
    const Image& heights_;
    int cell_;
    /// The mean height around each cell.
    Grid<float> surroundings_;
    double usual_ = 0;
};

}  // namespace mapbake::generator
