#pragma once

#include <optional>
#include <vector>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/import/import_record.hpp"

namespace mapbake {

struct RowMatch {
    /// For each of the draft's provinces: the row that is about it, if any, and the id that it is to have.
    std::vector<std::optional<std::size_t>> rows;
    std::vector<std::string> ids;
    /// For each row: the id that it is to have, and what the last import put in it, if that is known.
    std::vector<std::string> row_ids;
    std::vector<std::optional<ImportedRow>> imported;
    /// Rows that were kept although their names or colours and their places disagree.
    std::vector<std::size_t> doubtful_rows;
    /// Whether a position in the earlier picture is the same place in this one.
    bool is_in_place = true;
    /// Whether most of a picture's provinces are like none of the earlier one's. No row is then kept on a weak match.
    bool is_poor = false;
};

/// The pixel that a row's `x` and `y` name, if they name one of `image`'s.
std::optional<std::pair<int, int>> position_in(const RunImage& image, const Table& table, const Table::Row& row);

/// Finds the rows of `table`, which is `earlier`'s, that are about the draft's provinces. A picture's are known by
/// their colours if those are keys, else by the pixels that they had, and if they had none, by their positions. For
/// shapes, see `match_shapes`. A row keeps its id unless the draft has a new one for it, or gives it to another.
RowMatch match_rows(const SourceDraft& draft, const ProvinceTable& table, const EarlierSource& earlier);

/// Of the doubtful rows, and of those whose ids change.
void warn_of_changes(const RowMatch& match, const ProvinceTable& table, Diagnostics& diagnostics);

/// "province 7 (Kent)".
std::string describe_row(const ProvinceTable& table, std::size_t row);

}  // namespace mapbake
