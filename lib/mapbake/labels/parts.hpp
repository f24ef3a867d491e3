#pragma once

#include <map>
#include <vector>

#include "mapbake/core/runs.hpp"
#include "mapbake/model/box.hpp"
#include "mapbake/model/palette.hpp"

namespace mapbake {

/// Some pixels of one row.
struct RowSpan {
    int y = 0;
    int start = 0;
    int end = 0;
};

/// Land of one region that hangs together, with its islands nearby. The seam parts it, so that no name is cut by the
/// picture's edge.
struct Part {
    std::uint16_t region = 0;
    std::int64_t area = 0;
    Box box;
    /// In reading order.
    std::vector<RowSpan> spans;
};

/// Whose land each pixel is.
struct Territories {
    /// Water, and wasteland that is in no region: a name may run over these.
    static constexpr std::uint32_t open = 1U << 16U;

    Territories(const RunImage& lookup, const Palette& palette);

    /// By region. Of equal ones, the first.
    [[nodiscard]] std::map<std::uint16_t, const Part*> largest_parts() const;

    /// Each pixel's region, or `open`.
    RunImage regions;
    /// Islands that are about this near belong together. It grows with the map.
    int island_gap;
    /// In the order of their first pixels.
    std::vector<Part> parts;
};

}  // namespace mapbake
