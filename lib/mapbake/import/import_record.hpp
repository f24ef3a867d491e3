#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapbake/import/source_draft.hpp"
#include "mapbake/world/plain/plain_tables.hpp"

/// What an import of shapes put in each row. It tells the next one which cells were edited, and what each row is about.
namespace mapbake {

struct ImportedRow {
    /// The row's own, which may differ from those that `province` asks for.
    std::string id;
    std::uint32_t color = 0;
    DraftProvince province;
};

std::string spell_record(const std::vector<ImportedRow>& rows, const std::vector<DraftColumn>& columns);

/// For each row of `table`, what `record` says of it, with a cell for each of `columns`. A record that is damaged, or
/// is that of another table, says nothing.
std::vector<std::optional<ImportedRow>> read_record(const std::string& record, const ProvinceTable& table,
                                                    const std::vector<DraftColumn>& columns);

}  // namespace mapbake
