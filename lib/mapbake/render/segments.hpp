#pragma once

#include <functional>
#include <vector>

#include "mapbake/model/arc_boxes.hpp"
#include "mapbake/scene/view.hpp"

namespace mapbake {

/// A straight piece of an arc, in the output pixels of the whole map.
struct Segment {
    Vec from;
    Vec to;
    const Arc* arc = nullptr;
};

/// Some of the arcs, as the segments that matter to each band of a view.
class SegmentSource {
public:
    struct Options {
        /// How far from the view an arc still matters, in output pixels.
        double reach = 0;
        /// How far the segments may lie from the curves, in output pixels.
        double tolerance = 0.07;
        /// Whether everything to the left of the view matters too, as it does for finding what is inside.
        bool looks_left = false;
    };

    /// Bands have `band_rows` rows each. `borders` must outlive this.
    SegmentSource(const Borders& borders, const ArcBoxes& arc_boxes, const View& view, int band_rows,
                  const Options& options, const std::function<bool(const Arc&)>& is_wanted);

    [[nodiscard]] double reach() const { return options_.reach; }

    /// Replaces `segments` with those of the band that starts at the view's row `first_row`. Thread-safe.
    void collect(int first_row, std::vector<Segment>& segments) const;

private:
    /// In place of a curve. Of an arc to the left of the view, only the ends matter.
    static constexpr std::uint32_t whole_arc = UINT32_MAX;

    struct Entry {
        std::uint32_t curve = 0;
        int arc = 0;
        int turn = 0;
    };

    void add(const Entry& entry, const Box& box);

    const Borders& borders_;
    View view_;
    int band_rows_;
    Options options_;
    std::vector<std::vector<Entry>> bands_;
};

}  // namespace mapbake
