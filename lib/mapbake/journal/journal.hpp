#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mapbake/io/file_log.hpp"

/// What a bake read and wrote. The file is only a cache, and is good on one machine alone.
namespace mapbake {

/// One run of one tool.
struct Step {
    /// Covers the tool, and the options that can change what it writes.
    std::uint64_t key = 0;
    std::uint64_t warnings = 0;
    /// See `StagedStep::keep_outputs`.
    std::uint64_t basis = 0;
    /// The tool's own executable.
    std::vector<FileUse> programs;
    /// Its inputs from outside the bake.
    std::vector<FileUse> sources;
    /// Its inputs among the files of earlier steps, by name. One that was read held what the journal says was written.
    std::vector<FileUse> taken;
    /// By name, with their hashes.
    std::vector<FileUse> outputs;
};

struct Journal {
    /// Covers everything that decides which steps there are.
    std::uint64_t key = 0;
    std::vector<Step> steps;

    /// The hash of the output that is called `name`; 0 if there is none.
    [[nodiscard]] std::uint64_t hash_of(std::string_view name) const;
};

void save_journal(const Journal& journal, const Path& path);
/// An empty one, if the file is missing or damaged.
Journal load_journal(const Path& path);

}  // namespace mapbake
