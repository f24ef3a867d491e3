#include "mapbake/model/arc_boxes.hpp"

#include "mapbake/core/numbers.hpp"

namespace mapbake {

ArcBoxes::ArcBoxes(const Borders& borders) : boxes_(borders.arcs.size()), groups_(ceil_div(boxes_.size(), group_size)) {
    for (int arc = 0; arc < std::ssize(boxes_); ++arc) {
        Box& box = boxes_[arc];
        borders.for_each_curve(arc, [&](Point start, const Curve& curve) { box.add(bounding_box(start, curve)); });
        groups_[arc / group_size].add(box);
    }
}

std::vector<int> ArcBoxes::meeting(const Box& box) const {
    std::vector<int> arcs;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        if (!groups_[group].meets(box)) continue;
        for (std::size_t arc = group * group_size; arc < std::min((group + 1) * group_size, boxes_.size()); ++arc) {
            if (boxes_[arc].meets(box)) arcs.push_back(static_cast<int>(arc));
        }
    }
    return arcs;
}

}  // namespace mapbake
