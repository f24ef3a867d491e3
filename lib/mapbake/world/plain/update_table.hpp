#pragma once

#include <optional>

#include "mapbake/io/table_file.hpp"
#include "mapbake/storage/output_set.hpp"

namespace mapbake {

/// Gives `text` to the table at `path`, in the encoding that it had as `old`. A link is followed, unless it leads into
/// another map's source: then a copy takes its place.
void update_table_file(OutputSet& outputs, const Path& path, const std::optional<TableFile>& old,
                       std::string_view text);

}  // namespace mapbake
