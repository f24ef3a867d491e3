#include "mapbake/labels/region_names.hpp"

#include "mapbake/core/parallel.hpp"
#include "mapbake/labels/box_grid.hpp"

namespace mapbake {
namespace {

/// A name that would be smaller may hang over the shore, so that those of small islands can be read.
constexpr double least_size_on_land = 2.6;

struct Candidate {
    const Part* part = nullptr;
    const TextLine* text = nullptr;
    /// No name of this part is larger.
    double bound = 0;
    std::optional<NameCurve> curve;
};

/// Larger parts get more cells, and coarser ones. Scattered ones are held to a few hundred across.
int cell_for(const Part& part) {
    std::int64_t cell = 1;
    while (110 * (cell + 1) * cell * cell < part.area) ++cell;
    return static_cast<int>(
        std::max(static_cast<double>(cell), std::ceil(std::max(part.box.width(), part.box.height()) / 300)));
}

Box box_of(std::span<const Disc> discs) {
    Box box;
    for (const auto& [center, radius] : discs) box.add(Box{center.x, center.y, center.x, center.y}.grown(radius));
    return box;
}

bool touch(std::span<const Disc> some, std::span<const Disc> others) {
    return std::ranges::any_of(some, [&](const Disc& a) {
        return std::ranges::any_of(others,
                                   [&](const Disc& b) { return length(a.center - b.center) < a.radius + b.radius; });
    });
}

}  // namespace

std::vector<PlacedName> RegionNamePlacer::place(const Territories& territories,
                                                const std::function<std::string(std::uint16_t)>& name_of,
                                                double least_size) {
    const auto largest = territories.largest_parts();
    std::vector<Candidate> candidates;
    for (const Part& part : territories.parts) {
        if (part.area < (largest.at(part.region) == &part ? least_area : least_further_area)) continue;
        const std::string name = name_of(part.region);
        auto text = texts_.find(name);
        if (text == texts_.end()) text = texts_.emplace(name, font_.shape(name, Font::Setting::spaced_capitals)).first;
        if (text->second.glyphs.empty() || text->second.width() <= 0) continue;
        const Box space = part.box.grown(LabelSpace::overhang(part));
        const double bound = length({space.width(), space.height()}) / tightest_length(text->second);
        if (bound >= least_size) candidates.push_back({&part, &text->second, bound});
    }
    // Those that are left out would have come last, and so would have given way to all of these.
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::bound);
    parallel_for(static_cast<int>(candidates.size()), [&](int index, int /*worker*/) {
        candidates[index].curve = fit(territories, *candidates[index].part, *candidates[index].text, {});
    });

    std::vector<PlacedName> names;
    std::vector<std::vector<Disc>> footprints;
    BoxGrid grid;
    const auto taken_in = [&](const Box& box) {
        std::vector<Disc> discs;
        for (const int other : grid.meeting(box))
            discs.insert(discs.end(), footprints[other].begin(), footprints[other].end());
        return discs;
    };
    for (auto& [part, text, bound, curve] : candidates) {
        if (!curve) continue;
        // Names can meet only over water, so this is rare.
        if (const auto own = curve->footprint(*text); touch(own, taken_in(box_of(own))))
            curve = fit(territories, *part, *text, taken_in(part->box.grown(2 * LabelSpace::overhang(*part))));
        if (!curve) continue;
        grid.add(box_of(footprints.emplace_back(curve->footprint(*text))));
        if (std::min(curve->size, bound) >= least_size) names.push_back({part->region, text, *curve});
    }
    return names;
}

std::optional<NameCurve> RegionNamePlacer::fit(const Territories& territories, const Part& part, const TextLine& text,
                                               std::span<const Disc> taken) {
    const int usual = cell_for(part);
    for (int cell = usual;; cell = (cell + 1) / 2) {
        LabelSpace space(territories, part, cell, taken, false);
        const std::optional<NameCurve> curve = fit(space, text);
        // A thin part loses too much to coarse cells.
        if (cell > 1 && 4 * cell > usual && (!curve || curve->size < 1.5 * cell)) continue;
        if ((curve && curve->size >= least_size_on_land) || !space.has_shore()) return curve;
        LabelSpace wider(territories, part, cell, taken, true);
        return fit(wider, text);
    }
}

std::optional<NameCurve> RegionNamePlacer::fit(LabelSpace& space, const TextLine& text) {
    const std::pair key(space.fingerprint(), &text);
    std::unique_lock lock(mutex_);
    if (const auto known = curves_.find(key); known != curves_.end()) return known->second;
    lock.unlock();
    space.measure();
    const std::optional<NameCurve> curve = fit_name(space, text);
    lock.lock();
    return curves_[key] = curve;
}

}  // namespace mapbake
