#pragma once

#include <string>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/runs.hpp"

namespace mapbake {

struct ExtendedTable {
    std::string text;
    std::size_t kept_rows = 0;
    std::size_t added_rows = 0;
};

/// The provinces.csv `text`, which may be empty, with a row added for each of `colors` that it lacks. Every byte of
/// `text` stays, and new rows follow its columns, separator and line ends. A row whose colour is no longer painted
/// gets a warning. `file` names the table in messages.
ExtendedTable extend_province_table(const std::string& file, std::string text, const RunImage& colors,
                                    Diagnostics& diagnostics);

}  // namespace mapbake
