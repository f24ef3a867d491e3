#include "mapbake/import/segment.hpp"

#include <algorithm>

#include "mapbake/import/gaps.hpp"

namespace mapbake {
namespace {

/// Lines go, then lettering, then the holes of its letters. The limit keeps the time in step with the picture's size.
constexpr int most_rounds = 4;

bool any_is_set(const std::vector<bool>& marks) {
    return std::find(marks.begin(), marks.end(), true) != marks.end();
}

/// Joins each mark to the neighbour that it has most border with: one that is no mark, if it has any.
void absorb(Areas& areas, const std::vector<bool>& marks) {
    std::vector<std::pair<std::int64_t, std::uint32_t>> hosts(marks.size());
    for (const Contact& contact : areas.contacts) {
        for (const auto& [own, other] : {std::pair{contact.a, contact.b}, std::pair{contact.b, contact.a}})
            hosts[own] = std::max(hosts[own], {contact.length + (marks[other] ? 0 : std::int64_t{1} << 32), other});
    }
    DisjointSets sets(marks.size());
    for (std::size_t i = 1; i < marks.size(); ++i) {
        if (!marks[i]) continue;
        sets.join(static_cast<int>(i), static_cast<int>(hosts[i].second));
        areas.list[i].largest_core = 1;
    }
    areas.merge(sets);
}

/// Whether some mark lies on a border, so that its pixels belong to more than one area.
bool any_straddles(const Areas& areas, const std::vector<bool>& marks) {
    std::vector<int> hosts(marks.size());
    for (const Contact& contact : areas.contacts) {
        if (marks[contact.a] && marks[contact.b]) return true;
        if (marks[contact.a] != marks[contact.b] && ++hosts[marks[contact.a] ? contact.a : contact.b] > 1) return true;
    }
    return false;
}

/// The areas as cores, so that only the pixels of those that are `dropped` are shared out again.
Cores without(const Areas& areas, const std::vector<bool>& dropped) {
    Cores cores;
    std::vector<std::uint32_t> numbers(dropped.size());
    for (std::size_t i = 1; i < dropped.size(); ++i) {
        if (dropped[i]) continue;
        numbers[i] = static_cast<std::uint32_t>(cores.list.size());
        cores.list.push_back(areas.list[i].core);
    }
    cores.labels = areas.labels.transformed([&](std::uint32_t label) { return numbers[label]; });
    return cores;
}

}  // namespace

Areas segment(const Drawing& drawing, Cores cores, const MarkRules& rules) {
    Areas areas = grow_areas(drawing, cores, rules.tolerance);
    // Noise closes such gaps by itself.
    if (rules.tolerance == 0 && areas.are_outlined() && cut_at_gaps(cores, areas))
        areas = grow_areas(drawing, cores, 0);
    for (int round = 1; round < most_rounds; ++round) {
        std::vector<bool> dropped = find_wide_lines(areas, rules);
        if (!any_is_set(dropped)) {
            join_hatching(areas, rules);
            dropped = find_small_marks(areas, rules);
            if (!any_is_set(dropped)) return areas;
            if (!any_straddles(areas, dropped)) break;
        }
        cores = without(areas, dropped);
        areas = grow_areas(drawing, cores, rules.tolerance);
    }
    // Each pass at least halves the number of marks that touch only each other.
    for (std::vector<bool> marks; any_is_set(marks = find_small_marks(areas, rules));) absorb(areas, marks);
    return areas;
}

}  // namespace mapbake
