#pragma once

#include <optional>
#include <string>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/import/source_draft.hpp"

namespace mapbake {

/// What a folder has before an import.
struct EarlierSource {
    std::string table_file;
    /// Empty if there is no table.
    std::string table;
    /// From `read_province_colors`.
    std::optional<RunImage> colors;
};

struct SettledSource {
    /// Packed, or `transparent_color`.
    RunImage colors;
    std::string table;
    std::size_t kept_rows = 0;
    std::size_t added_rows = 0;
    /// Of the added rows, those of sea or lake.
    std::size_t added_water = 0;
    /// Cells of kept rows that the draft has other values for.
    std::size_t differing_cells = 0;
};

/// Gives each province a row and a colour of its own. A province that the earlier table has keeps its row, in which
/// only what is measured changes, and a position only if it is no longer inside. New rows go at the end. The row of a
/// province that is gone stays, with a warning. Throws InputError for a bad table, or too many provinces.
SettledSource settle_draft(const SourceDraft& draft, const EarlierSource& earlier, Diagnostics& diagnostics);

}  // namespace mapbake
