#pragma once

#include <string>
#include <vector>

#include "mapbake/core/path.hpp"
#include "mapbake/io/splice.hpp"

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

    /// Puts the splices in order, and drops those that are repeated or change nothing.
    void tidy();
    [[nodiscard]] std::string new_text() const { return spliced(old_text, splices); }
};

/// The change as a unified diff, in the file's own bytes. Empty if the text stays the same.
std::string to_diff(const FileChange& change);

}  // namespace mapbake
