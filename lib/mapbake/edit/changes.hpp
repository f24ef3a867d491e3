#pragma once

#include <span>
#include <string>
#include <vector>

#include "mapbake/io/splice.hpp"

namespace mapbake {

/// One file to be written, as a change to another one or to itself.
struct FileChange {
    /// Empty for a file that is made from nothing.
    std::string from;
    std::string to;
    std::string old_text;
    std::vector<Splice> splices;

    /// Puts the splices in order, and drops those that are repeated or change nothing.
    void tidy();
    [[nodiscard]] std::string new_text() const { return spliced(old_text, splices); }
};

/// The change as a unified diff, in the file's own bytes. Empty if the text stays the same.
std::string to_diff(const FileChange& change);

/// Writes every file beside its place, and only then renames them all, so a failure to write changes nothing.
/// Throws SystemError.
void write_changes(std::span<const FileChange> changes);

}  // namespace mapbake
