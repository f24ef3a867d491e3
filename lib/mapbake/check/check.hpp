#pragma once

#include <span>
#include <string>
#include <vector>

#include "mapbake/check/finding.hpp"
#include "mapbake/world/reading.hpp"

namespace mapbake {

struct CheckOptions {
    /// The codes of the warnings to leave out. Errors cannot be silenced.
    std::vector<std::string> ignored;
    /// How many of the sources, from the first, are not under test. The last one always is.
    std::size_t base_sources = 1;
    /// Every warning is an error.
    bool is_strict = false;
};

struct Report {
    /// Empty if the sources could not be read. The findings then say why.
    World world;
    /// Errors first, then warnings, then notes.
    Findings findings;
    /// The `Error::code` of what stopped the reading, if it has one.
    std::string_view failure_code;

    [[nodiscard]] std::size_t count(Severity severity) const;
};

/// Finds what is wrong with the sources. Throws UsageError for an unknown code.
Report check_sources(const std::vector<Path>& sources, ReadOptions read_options, const CheckOptions& options,
                     Storage& storage);

/// Every code that a finding can have.
std::span<const std::string_view> finding_codes();

}  // namespace mapbake
