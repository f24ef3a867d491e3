#include "mapbake/bake/current_borders.hpp"

#include <algorithm>

#include "mapbake/vector/borders_json.hpp"
#include "mapbake/vector/trace.hpp"

namespace mapbake {

bool belong_together(const Borders& borders, const Lookup& lookup) {
    const std::uint32_t highest = std::ranges::max(lookup.ids.runs(), {}, &Run::value).value;
    const auto is_known = [&](const Arc& arc) { return arc.across == outside || arc.across <= highest; };
    return borders.source == lookup.ids.fingerprint() && borders.width == lookup.ids.width() &&
           borders.height == lookup.ids.height() && borders.wrap == lookup.wrap && borders.faces.back().id == highest &&
           std::ranges::all_of(borders.arcs, is_known);
}

Borders current_borders(const Path& folder, const Lookup& lookup, std::optional<double> tolerance) {
    if (path_exists(folder / file_names::borders)) {
        Borders saved = load_borders(folder / file_names::borders);
        if (!tolerance) tolerance = saved.tolerance;
        if (saved.tolerance == *tolerance && belong_together(saved, lookup)) return saved;
    }
    return trace(lookup.ids, {lookup.wrap, tolerance.value_or(0)});
}

}  // namespace mapbake
