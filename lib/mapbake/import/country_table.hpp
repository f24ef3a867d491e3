#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapbake/core/color.hpp"
#include "mapbake/core/runs.hpp"
#include "mapbake/world/plain/plain_tables.hpp"

namespace mapbake {

struct DraftCountry {
    std::string tag;
    std::string name;
    std::optional<Rgb> color;
};

/// The text of countries.csv. A country without a colour gets one that stands out from its neighbours'. `owners` has
/// each label's place in `countries`, or a negative number, from label 1 on.
std::string spell_countries(const std::vector<DraftCountry>& countries, const RunImage& labels,
                            const std::vector<int>& owners);

/// `text`, which is that of the country table `file`, with the rows of `offered` for the owners that it lacks.
std::string with_owners_of(const ProvinceTable& provinces, const std::string& file, std::string text,
                           const std::string& offered);

}  // namespace mapbake
