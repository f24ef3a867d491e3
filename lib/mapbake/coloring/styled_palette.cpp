#include "mapbake/coloring/styled_palette.hpp"

#include <algorithm>
#include <map>

namespace mapbake {

WastelandNeighbors::WastelandNeighbors(const RunImage& lookup, bool wrap, const Palette& palette) {
    if (std::ranges::find(palette, Kind::wasteland, &PaletteEntry::kind) == palette.end()) return;
    const auto add = [&](std::uint32_t waste, std::uint32_t land) {
        const bool is_contact = palette[waste].kind == Kind::wasteland && palette[land].kind == Kind::land && land != 0;
        if (is_contact && (contacts_.empty() || contacts_.back() != std::pair(waste, land)))
            contacts_.emplace_back(waste, land);
    };
    for_each_contact(lookup, wrap, [&](std::uint32_t a, std::uint32_t b) {
        if (palette[a].kind == palette[b].kind) return;
        add(a, b);
        add(b, a);
    });
    std::ranges::sort(contacts_);
    contacts_.erase(std::unique(contacts_.begin(), contacts_.end()), contacts_.end());
}

void WastelandNeighbors::paint(Palette& palette, double strength) const {
    struct Votes {
        int count = 0;
        Rgb color;
    };
    for (auto contact = contacts_.begin(); contact != contacts_.end();) {
        const std::uint32_t waste = contact->first;
        std::map<std::uint16_t, Votes> votes;
        int voters = 0;
        for (; contact != contacts_.end() && contact->first == waste; ++contact, ++voters) {
            const PaletteEntry& land = palette[contact->second];
            if (land.region != 0) votes[land.region] = {votes[land.region].count + 1, land.color};
        }
        const auto has_half = [&](const auto& vote) { return 2 * vote.second.count >= voters; };
        if (palette[waste].region != 0 || std::ranges::count_if(votes, has_half) != 1) continue;
        const auto& [region, winner] = *std::ranges::find_if(votes, has_half);
        palette[waste] = {.color = mix(palette[waste].color, winner.color, strength),
                          .kind = Kind::wasteland,
                          .region = region,
                          .is_painted = true};
    }
}

Palette styled(Palette palette, const Style& style, const WastelandNeighbors* neighbors) {
    if (style.wasteland.enabled && neighbors != nullptr) neighbors->paint(palette, style.wasteland.strength);
    if (!style.stripes.enabled) {
        for (PaletteEntry& entry : palette) entry.stripes.reset();
    }
    return palette;
}

void highlight(Palette& palette, const Style& style, const std::function<bool(std::uint32_t)>& is_chosen) {
    const Rgb others = style.highlight.others;
    for (std::uint32_t id = 1; id < palette.size(); ++id) {
        PaletteEntry& entry = palette[id];
        if (is_water(entry.kind)) continue;
        if (!is_chosen(id)) {
            // Land that is in no region stays a shade apart.
            entry.color = entry.region == 0 ? mix(others, entry.color, 0.45) : others;
            entry.stripes.reset();
        } else if (difference(entry.color, others) < 130) {
            entry.color = style.highlight.color;
        }
    }
}

}  // namespace mapbake
