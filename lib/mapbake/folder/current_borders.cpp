#include "mapbake/folder/current_borders.hpp"

#include <algorithm>

#include "mapbake/folder/file_names.hpp"
#include "mapbake/formats/borders_json.hpp"
#include "mapbake/vector/trace.hpp"

namespace mapbake {

bool belong_together(const Borders& borders, const Lookup& lookup) {
    const std::uint32_t highest = lookup.ids.highest_value();
    const auto is_known = [&](const Arc& arc) { return arc.across == outside || arc.across <= highest; };
    return borders.source == lookup.ids.fingerprint() && borders.width == lookup.ids.width() &&
           borders.height == lookup.ids.height() && borders.wrap == lookup.wrap && borders.faces.back().id == highest &&
           std::ranges::all_of(borders.arcs, is_known);
}

std::optional<Borders> saved_borders(const Path& folder, Storage& storage) {
    const Path path = folder / file_names::borders;
    return storage.exists(path) ? std::optional(load_borders(path, storage)) : std::nullopt;
}

Borders current_borders(std::optional<Borders> saved, const Lookup& lookup, std::optional<double> tolerance) {
    if (saved && !tolerance) tolerance = saved->tolerance;
    if (saved && saved->tolerance == *tolerance && belong_together(*saved, lookup)) return std::move(*saved);
    return trace(lookup.ids, {lookup.wrap, tolerance.value_or(0)});
}

}  // namespace mapbake
