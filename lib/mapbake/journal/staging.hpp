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

    /// Stages the files that the plan has for this step and gives their names; or nothing, if it must be done again.
    [[nodiscard]] std::vector<std::string> reuse_step(std::uint64_t key) const;
    void start_step() const;
    /// Notes what the process has read and written since `start_step`.
    void finish_step(std::uint64_t key, std::size_t warnings) const;
    /// True for only one of the steps that ask with this `topic`.
    [[nodiscard]] bool is_first_with(std::string_view topic) const;

    /// The journal of the steps so far. Throws UsageError if one of their files would replace a source.
    [[nodiscard]] Journal outcome() const;
    /// Moves in the files that differ, and gives their names. Deletes those of the last bake that this one lacks,
    /// unless they have been edited or have become sources.
    [[nodiscard]] std::vector<std::string> commit(const Journal& outcome) const;

private:
    [[nodiscard]] Path staged(const std::string& name) const;
    void record(const Step& step) const;

    std::string stage_;
    Path folder_;
};

}  // namespace mapbake
