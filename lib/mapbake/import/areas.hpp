#pragma once

#include <vector>

#include "mapbake/core/disjoint_sets.hpp"
#include "mapbake/import/contacts.hpp"

namespace mapbake {

/// One or more cores, with what was shared out to them.
struct Area {
    /// All of its cores as one, in the shade of the largest.
    Core core;
    std::int64_t pixels = 0;
    std::int64_t largest_core = 0;
    /// The greatest difference between that shade and a sizeable core's.
    int spread = 0;
};

/// A picture cut into areas.
struct Areas {
    /// Indices into `list`, from 1.
    RunImage labels;
    std::vector<Area> list;
    std::vector<Contact> contacts;

    /// Makes each of `sets` one area.
    void merge(DisjointSets& sets);
    /// Whether lines are drawn along a good part of the borders.
    [[nodiscard]] bool are_outlined() const;
};

/// Shares the picture out between `cores`, to which it adds blots, and joins those of one shade that no line parts.
/// `tolerance` is how far noise moves a channel.
Areas grow_areas(const Drawing& drawing, Cores& cores, int tolerance);

/// What an area's borders are like.
struct Surroundings {
    int neighbors = 0;
    std::int64_t border = 0;
    std::int64_t inked = 0;
    /// The neighbours with the longest border, and the next longest.
    std::uint32_t host = 0;
    int host_border = 0;
    std::uint32_t second_host = 0;
    int second_border = 0;
    /// The least difference from a neighbour's shade, and from that of one that no line parts it from.
    int least_gap = 255;
    int least_open_gap = 255;
};

/// One for each of `areas.list`.
std::vector<Surroundings> survey(const Areas& areas);

}  // namespace mapbake
