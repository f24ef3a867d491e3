#pragma once

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/import/import_picture.hpp"
#include "mapbake/import/source_draft.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

struct PictureDraft {
    SourceDraft draft;
    /// Without its labels, which are the draft's.
    ImportedPicture found;
};

/// `path`, or the province image in it if it is a folder.
Path find_picture(const Path& path, Storage& storage, Diagnostics& diagnostics);

/// Reads `picture`, which is from `file`, and any tables beside it, for a plain source in `folder`.
/// Warns if the picture leaves provinces in doubt, which the column `doubt` then marks, or a table does not fit.
PictureDraft draft_picture(RowSource& picture, const Path& file, const Path& folder, PictureOptions options,
                           const std::string& encoding, Storage& storage, Diagnostics& diagnostics);

/// "an outline map with JPEG noise: each enclosed area is a province".
std::string describe(const ImportedPicture& picture);

}  // namespace mapbake
