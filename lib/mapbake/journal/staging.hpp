#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mapbake/journal/journal.hpp"

namespace mapbake {

/// A bake in progress. Its tools, each a process of its own, write into a hidden folder inside the bake folder, or
/// take an earlier bake's files if nothing that those were made from has changed. `commit` then moves in what differs.
///
/// world.json is written beside the hidden folder, with ".json" after that one's name, so that the relative paths in it
/// stay true. One bake at a time may use a folder.
class Staging {
public:
    /// `stage` is the hidden folder, spelled as the tools' arguments spell it. Its name starts with `own_file_prefix`.
    explicit Staging(std::string stage);

    [[nodiscard]] const std::string& stage() const { return stage_; }
    [[nodiscard]] const Path& folder() const { return folder_; }
    /// Of the last bake that was committed.
    [[nodiscard]] Journal journal() const;
    /// A key for `words`, which is good for this bake folder and the running program's place alone.
    [[nodiscard]] std::uint64_t key_of(const std::vector<std::string>& words) const;
    /// Whether the steps' programs, their sources, and their files in the bake folder are as they left them.
    [[nodiscard]] bool are_intact(std::span<const Step> steps) const;

    /// Removes what a killed bake has left.
    void clear() const;
    /// `plan` has the key of the new bake, and the steps that it may reuse.
    void begin(const Journal& plan) const;
    [[nodiscard]] Journal plan() const;
    /// Where the new bake's file of this name is.
    [[nodiscard]] Path staged(const std::string& name) const;
    /// Stages the last bake's file of this name.
    void carry_over(const std::string& name) const;
    /// Adds a step, whose outputs are staged, to the new bake.
    void record(const Step& step) const;

    /// The journal of the steps so far. Throws UsageError if one of their files would replace a source.
    [[nodiscard]] Journal outcome() const;
    /// Moves in the files that differ, and gives their names. Deletes those of earlier bakes that this one lacks,
    /// unless they still show the same map, have been edited, or have become sources.
    [[nodiscard]] std::vector<std::string> commit(Journal outcome) const;

private:
    std::string stage_;
    Path folder_;
};

}  // namespace mapbake
