#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "mapbake/core/diagnostics.hpp"

namespace mapbake {

struct Pixel {
    int x = 0;
    int y = 0;
};

/// A finding that the base game has by itself is a note, whatever its code.
enum class Severity { error, warning, note };

constexpr std::string_view name_of(Severity severity) {
    if (severity == Severity::error) return "error";
    return severity == Severity::warning ? "warning" : "note";
}

struct Finding : Warning {
    std::optional<Pixel> pixel;
    Severity severity = Severity::warning;
};

using Findings = std::vector<Finding>;

}  // namespace mapbake
