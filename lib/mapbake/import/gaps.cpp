#include "mapbake/import/gaps.hpp"

#include <algorithm>
#include <functional>

#include "mapbake/import/masks.hpp"

namespace mapbake {
namespace {

constexpr int half_widest_gap = 2;
constexpr int least_part_pixels = 200;

/// For each area, whether ink inside it makes its cores' outline longer than its own.
std::vector<bool> find_inner_ink(const Areas& areas) {
    std::vector<std::int64_t> outlines = edge_lengths(areas.labels, areas.list.size());
    for (const Contact& contact : areas.contacts) {
        outlines[contact.a] += contact.length;
        outlines[contact.b] += contact.length;
    }
    std::vector<bool> has_ink(outlines.size());
    for (std::size_t i = 1; i < outlines.size(); ++i)
        has_ink[i] = areas.list[i].core.build.perimeter > outlines[i] + 4 && !areas.list[i].core.is_blot;
    return has_ink;
}

/// Each pixel's core, or if it is in a seed, that seed's. A run without a seed goes to the nearest in its core.
RunImage spread_seeds(const RunImage& cores, const RunImage& seeds, const std::vector<Core>& list) {
    const RunImage parts =
        combined(cores, seeds, [](std::uint32_t core, std::uint32_t seed) { return seed != 0 ? seed : core; });
    const auto runs = parts.runs();
    std::vector<std::pair<std::size_t, std::size_t>> links;
    const auto link = [&](std::size_t a, std::size_t b) {
        const std::uint32_t origin = list[runs[a].value].origin;
        if (origin == 0 || origin != list[runs[b].value].origin) return;
        if (runs[b].value == origin) links.emplace_back(a, b);
        if (runs[a].value == origin) links.emplace_back(b, a);
    };
    for (int y = 0; y < parts.height(); ++y) {
        const std::size_t first = parts.row(y).data() - runs.data();
        for (std::size_t i = 1; i < parts.row(y).size(); ++i) link(first + i - 1, first + i);
        if (y > 0) for_each_overlap_by_index(parts, y, [&](int, int, auto above, auto below) { link(above, below); });
    }
    std::ranges::sort(links);
    std::vector<std::uint32_t> values;
    std::vector<std::size_t> queue;
    for (const Run& run : runs) {
        if (list[run.value].origin != 0 && list[run.value].origin != run.value) queue.push_back(values.size());
        values.push_back(run.value);
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::size_t from = queue[next];
        for (auto near = std::ranges::lower_bound(links, std::pair<std::size_t, std::size_t>(from, 0));
             near != links.end() && near->first == from; ++near) {
            if (values[near->second] != runs[near->second].value) continue;
            values[near->second] = values[from];
            queue.push_back(near->second);
        }
    }
    const std::uint32_t* value = values.data();
    return parts.transformed([&](std::uint32_t /*core*/) { return *value++; });
}

}  // namespace

bool cut_at_gaps(Cores& cores, const Areas& areas) {
    const std::vector<bool> has_ink = find_inner_ink(areas);
    if (std::find(has_ink.begin(), has_ink.end(), true) == has_ink.end()) return false;
    const RunImage mask = combined(cores.labels, areas.labels, [&](std::uint32_t core, std::uint32_t area) {
        return core != 0 && has_ink[area] ? 1U : 0U;
    });
    const RunImage inner = combined(eroded(mask, 1, half_widest_gap), cores.labels, std::multiplies());
    const Pieces pieces = find_pieces(inner);
    const auto is_seed = [](const ConnectedPiece& piece) {
        return piece.value != 0 && piece.build.pixels >= least_part_pixels;
    };
    std::vector<int> counts(cores.list.size());
    for (const ConnectedPiece& piece : pieces.list) counts[piece.value] += static_cast<int>(is_seed(piece));
    if (std::ranges::max(counts) < 2) return false;

    std::vector<Core> list = cores.list;
    std::vector<std::uint32_t> seeds;
    for (const ConnectedPiece& piece : pieces.list) {
        const bool is_cut = is_seed(piece) && counts[piece.value] > 1;
        seeds.push_back(is_cut ? static_cast<std::uint32_t>(list.size()) : 0);
        if (!is_cut) continue;
        list[piece.value].origin = piece.value;
        list.push_back(list[piece.value]);
    }
    const RunImage parts = spread_seeds(cores.labels, paint_pieces(inner, pieces, seeds), list);
    Cores cut;
    std::vector<std::uint32_t> numbers(list.size());
    const Pieces found = find_pieces(parts);
    for (const auto& [part, build] : found.list) {
        if (part == 0) continue;
        if (numbers[part] == 0) {
            numbers[part] = static_cast<std::uint32_t>(cut.list.size());
            cut.list.push_back(list[part]);
            cut.list.back().build = {};
        }
        cut.list[numbers[part]].build += build;
    }
    cut.labels = parts.transformed([&](std::uint32_t part) { return numbers[part]; });
    cores = std::move(cut);
    return true;
}

}  // namespace mapbake
