#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mapbake/storage/file_use.hpp"

namespace mapbake {

/// What the last bake into a folder read and wrote. Its file is only a cache, and is good on one machine alone.
struct Journal {
    struct Output {
        std::string name;
        /// That of its `Fingerprint`.
        std::uint64_t hash = 0;
    };

    /// Covers the program and the options. Those of release 0.3.0 have 0.
    std::uint64_t key = 0;
    std::uint64_t warnings = 0;
    /// What the sources' relative paths start from, and where the bake folder was.
    std::string working_folder;
    std::string folder;
    std::vector<FileUse> sources;
    std::vector<Output> outputs;
};

std::string encode_journal(const Journal& journal);
/// That of the bake folder `folder`; an empty one if it is missing or damaged.
Journal load_journal(const Path& folder);

/// Whether the sources, and the outputs in `folder`, are as the bake left them.
bool is_intact(const Journal& journal, const Path& folder);

}  // namespace mapbake
