#include "mapbake/import/areas.hpp"

#include <algorithm>

#include "mapbake/import/blots.hpp"
#include "mapbake/import/share_out.hpp"

namespace mapbake {
namespace {

/// Noise closes the way round a name, and leaves a core on either side. Unlike a line, letters have room between them.
bool runs_through_a_name(const Contact& contact) {
    const int bare = contact.length - contact.inked;
    return bare > 0 && 6 * (bare + contact.loose - 3) > contact.length;
}

/// As opposed to a strait, an isthmus, or the way round a name.
bool is_line_with_gaps(const Contact& contact) {
    const int bare = contact.length - contact.inked;
    return contact.length >= 20 && 4 * bare <= contact.length && 5 * (bare + contact.loose) <= 2 * contact.length;
}

void join_alike(Areas& areas, int tolerance) {
    // Where lines make the borders, a slight change of shade is a slip of the brush or a gradient.
    const bool has_lines = areas.are_outlined();
    const int alike = has_lines ? 4 + 2 * tolerance : tolerance;
    DisjointSets sets(areas.list.size());
    std::vector<Area> largest = areas.list;
    for (const Contact& contact : areas.contacts) {
        const int a = sets.find(static_cast<int>(contact.a));
        const int b = sets.find(static_cast<int>(contact.b));
        // Without lines, a chain of small steps must not join two provinces.
        const Area& one = has_lines ? areas.list[contact.a] : largest[a];
        const Area& other = has_lines ? areas.list[contact.b] : largest[b];
        // A small core may be no more than the crest of a ripple.
        const auto [less, more] = std::minmax(one.largest_core, other.largest_core);
        const int doubt = less < 100 && 2 * less < more ? tolerance * (less < 40 ? 3 : 2) / 2 : 0;
        const bool is_open = !contact.is_inked() || (tolerance > 0 && runs_through_a_name(contact)) ||
                             (one.core.was_one_with(other.core) && !is_line_with_gaps(contact));
        if (!is_open || shade_gap(one.core.shade, other.core.shade) > alike + doubt) continue;
        sets.join(a, b);
        largest[std::min(a, b)] = largest[largest[a].largest_core > largest[b].largest_core ? a : b];
    }
    areas.merge(sets);
}

}  // namespace

void Areas::merge(DisjointSets& sets) {
    std::vector<std::uint32_t> numbers(list.size());
    std::vector<Area> merged;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const std::size_t first = sets.find(static_cast<int>(i));
        numbers[i] = first == i ? static_cast<std::uint32_t>(merged.size()) : numbers[first];
        if (first == i) merged.emplace_back();
        Area& area = merged[numbers[i]];
        area.pixels += list[i].pixels;
        area.core.build += list[i].core.build;
        if (list[i].largest_core <= area.largest_core) continue;
        area.largest_core = list[i].largest_core;
        const Build build = area.core.build;
        area.core = list[i].core;
        area.core.build = build;
    }
    if (merged.size() == list.size()) return;
    for (std::size_t i = 0; i < list.size(); ++i) {
        Area& area = merged[numbers[i]];
        if (list[i].largest_core * 4 < area.largest_core) continue;
        area.spread = std::max({area.spread, list[i].spread, shade_gap(area.core.shade, list[i].core.shade)});
    }
    ContactList outer;
    for (const Contact& contact : contacts) {
        if (numbers[contact.a] != numbers[contact.b])
            outer.add({numbers[contact.a], numbers[contact.b], contact.length, contact.inked, contact.loose});
    }
    contacts = std::move(outer.list);
    list = std::move(merged);
    labels = labels.transformed([&](std::uint32_t label) { return numbers[label]; });
}

bool Areas::are_outlined() const {
    std::int64_t balance = 0;
    for (const Contact& contact : contacts) balance += (contact.is_inked() ? 2 : -1) * contact.length;
    return balance > 0;
}

Areas grow_areas(const Drawing& drawing, Cores& cores, int tolerance) {
    const int reach = add_blots(drawing, cores);
    Areas areas{share_out(drawing, cores, reach, tolerance)};
    for (const Core& core : cores.list) areas.list.push_back({.core = core, .largest_core = core.build.pixels});
    areas.labels.for_each_run(
        [&](int /*y*/, int start, const Run& run) { areas.list[run.value].pixels += run.end - start; });
    areas.contacts = find_contacts(drawing, areas.labels, cores.list, tolerance);
    join_alike(areas, tolerance);
    if (tolerance > 0) join_alike(areas, tolerance);
    return areas;
}

std::vector<Surroundings> survey(const Areas& areas) {
    std::vector<Surroundings> all(areas.list.size());
    for (const Contact& contact : areas.contacts) {
        const int gap = shade_gap(areas.list[contact.a].core.shade, areas.list[contact.b].core.shade);
        for (const auto& [own, other] : {std::pair{contact.a, contact.b}, std::pair{contact.b, contact.a}}) {
            Surroundings& around = all[own];
            ++around.neighbors;
            around.border += contact.length;
            around.inked += contact.inked;
            around.least_gap = std::min(around.least_gap, gap);
            if (!contact.is_inked()) around.least_open_gap = std::min(around.least_open_gap, gap);
            if (contact.length <= around.second_border) continue;
            around.second_host = other;
            around.second_border = contact.length;
            if (contact.length <= around.host_border) continue;
            std::swap(around.host, around.second_host);
            std::swap(around.host_border, around.second_border);
        }
    }
    return all;
}

}  // namespace mapbake
