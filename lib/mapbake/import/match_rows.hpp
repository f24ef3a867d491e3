#pragma once

#include <optional>
#include <vector>

#include "mapbake/import/source_draft.hpp"
#include "mapbake/world/plain/plain_tables.hpp"

namespace mapbake {

/// The pixel that a row's `x` and `y` name, if they name one of `image`'s.
std::optional<std::pair<int, int>> position_in(const RunImage& image, const Table& table, const Table::Row& row);

/// For each of the draft's provinces, the row of `table` that is about it, if any. A row is known by its key, else by
/// its colour if those are keys, else by its pixels in `earlier_colors`, and if it has none there, by its position.
std::vector<std::optional<std::size_t>> match_rows(const SourceDraft& draft, const ProvinceTable& table,
                                                   const std::optional<RunImage>& earlier_colors);

}  // namespace mapbake
