#pragma once

#include "mapbake/import/settle_draft.hpp"
#include "mapbake/io/deflate.hpp"
#include "mapbake/storage/output_set.hpp"

namespace mapbake {

struct SaveOptions {
    Compression compression = Compression::fast;
    /// Also replace a provinces.png that was painted on, that no import wrote, or that is of another map.
    bool is_forced = false;
    /// Of the folder's tables, as `decode_table` takes it.
    std::string encoding;
};

struct SavedSource {
    SettledSource settled;
    Path image_file;
    Path table_file;
};

/// Makes `folder` a plain source when `outputs` is committed: provinces.png, provinces.csv and countries.csv. What the
/// folder's tables have already is kept, as `settle_draft` says. Shapes also leave their record, in a hidden file.
SavedSource save_source(OutputSet& outputs, const Path& folder, const SourceDraft& draft, const SaveOptions& options,
                        Diagnostics& diagnostics);

}  // namespace mapbake
