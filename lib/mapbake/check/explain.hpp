#pragma once

#include <optional>
#include <string>

#include "mapbake/check/finding.hpp"
#include "mapbake/model/style.hpp"
#include "mapbake/world/reading.hpp"

namespace mapbake {

struct Question {
    /// As `ProvinceFinder` takes it. It is used if there is no pixel.
    std::string province;
    std::optional<Pixel> pixel;
    /// Empty for the world's default.
    std::string mode;
    Fills fills;
};

/// Lines that say why a province or a pixel has its colour: each fact with its file, line, layer and date, and
/// whether it decided. Throws InputError for a province or a pixel that the map lacks.
std::string explain(const Reading& reading, const Question& question, Storage& storage);

/// What the reading's ledger must keep for that answer.
Ledger::Filter fields_for(const Question& question);

}  // namespace mapbake
