#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapbake/core/path.hpp"
#include "mapbake/io/splice.hpp"
#include "mapbake/io/table_file.hpp"

namespace mapbake {

/// One file to be written, as a change to another one or to itself.
struct FileChange {
    /// Empty for a file that is made from nothing.
    std::string from;
    std::string to;
    std::string old_text;
    std::vector<Splice> splices;
    /// For an edit in place: the file that is replaced, which a link may make another than `to`.
    Path replaced;
    /// For a table that is not stored as `old_text`, which is UTF-8.
    std::optional<TableFile> encoded;

    /// Puts the splices in order, and drops those that are repeated or change nothing.
    void tidy();
    [[nodiscard]] std::string new_text() const { return spliced(old_text, splices); }
    /// As they are on the disk.
    [[nodiscard]] const std::string& old_bytes() const { return encoded ? encoded->bytes() : old_text; }
    [[nodiscard]] std::string new_bytes() const { return encoded ? encoded->bytes_of(new_text()) : new_text(); }
};

/// The change as a unified diff, in the bytes of `old_text`. Empty if the text stays the same.
std::string to_diff(const FileChange& change);

}  // namespace mapbake
