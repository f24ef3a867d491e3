#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapbake/core/date.hpp"

namespace mapbake {

/// What is left empty here comes from the sources.
struct ReadOptions {
    std::string game;
    std::optional<Date> date;
    std::optional<bool> wrap_x;
    std::string language = "english";
    /// That of tables which are neither UTF-8 nor marked as UTF-16, as iconv names it.
    std::string encoding;
    /// Tables whose columns are added to the provinces.
    std::vector<std::string> joins;
    /// Also warns of what cannot change this map: faults at other dates, and in files that it does not need.
    bool is_thorough = false;
    /// The sources are a mod without its base game. Nothing is required, and nothing that the base may supply is
    /// warned of. The world may then have no image.
    bool is_partial = false;
    /// Takes an input that looks mistaken: an image without a table that is plainly a drawing.
    bool is_as_is = false;
};

}  // namespace mapbake
