#pragma once

#include "mapbake/core/path.hpp"
#include "mapbake/io/image_notes.hpp"

namespace mapbake {

/// What the two ends of a file say of whether mapbake wrote it. Any release's files show the same.
struct PngMark {
    /// Those that directly follow the header, where mapbake puts them and no editor leaves them.
    ImageNotes notes;
    bool is_animation = false;
    /// It ends as every PNG does.
    bool is_whole = false;
    /// Its pixels end in a chunk of one empty block, as only `PngStream`'s do.
    bool has_our_ending = false;
};

/// Nothing is set for a file that is missing or no PNG. An output's old state is no input, so this is not recorded.
PngMark png_mark_at(const Path& path);

}  // namespace mapbake
