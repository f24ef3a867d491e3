#pragma once

#include <optional>
#include <string>

#include "mapbake/core/date.hpp"

namespace mapbake {

/// What is left empty here comes from the sources.
struct ReadOptions {
    std::string game;
    std::optional<Date> date;
    std::optional<bool> wrap_x;
    std::string language = "english";
};

}  // namespace mapbake
