#pragma once

#include <string>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/import/source_draft.hpp"

namespace mapbake {

struct SettledSource {
    /// Packed, or `transparent_color`.
    RunImage colors;
    std::string table;
    /// For the next import, if the draft has data.
    std::string record;
    std::size_t kept_rows = 0;
    std::size_t added_rows = 0;
    /// Of the added rows, those of sea or lake.
    std::size_t added_water = 0;
    /// Cells that were kept although the draft has other values: those that were edited, and those that may have been.
    std::size_t edited_cells = 0;
    std::size_t differing_cells = 0;
};

/// Gives each province a row and a colour of its own. A province that the earlier table has keeps its row. In that,
/// what is measured changes, a position if it is no longer inside, and the cells that the record shows to be unedited.
/// New rows go at the end. The row of a province that is gone stays, with a warning. Throws InputError for a bad table,
/// too many provinces, or a picture of another map if `earlier` is guarded.
SettledSource settle_draft(const SourceDraft& draft, const EarlierSource& earlier, Diagnostics& diagnostics);

/// The same for a new table, in which each province has its entry of `ids`.
SettledSource settle_with_ids(const SourceDraft& draft, const std::vector<std::string>& ids, const std::string& file,
                              Diagnostics& diagnostics);

}  // namespace mapbake
