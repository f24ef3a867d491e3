#pragma once

#include <functional>
#include <string>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/runs.hpp"
#include "mapbake/model/world.hpp"

namespace mapbake {

struct ExtendedTable {
    std::string text;
    std::size_t kept_rows = 0;
    std::size_t added_rows = 0;
    /// Kept rows whose area, or position, is not that of their province now.
    std::size_t stale_rows = 0;
};

enum class OldRows {
    /// Every byte of them stays.
    keep,
    /// They get the columns `x`, `y` and `pixels` if they lack them. Stale cells there are replaced.
    measure
};

/// The provinces.csv `text`, which may be empty, with a row added for each of `colors` that it lacks. New rows follow
/// its columns, separator and line ends. A row whose colour is no longer painted gets a warning. `file` names the table
/// in messages.
ExtendedTable extend_province_table(const std::string& file, std::string text, const RunImage& colors,
                                    Diagnostics& diagnostics, OldRows old_rows = OldRows::keep);

/// The countries.csv `text`, which may be empty. If it has no rows, it gets one for each of the countries that
/// `list_countries` gives, with the name and colour that it has on the map.
ExtendedTable start_country_table(const std::string& file, std::string text,
                                  const std::function<Categories()>& list_countries);

}  // namespace mapbake
