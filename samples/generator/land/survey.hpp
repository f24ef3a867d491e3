#pragma once

#include "geography.hpp"
#include "land.hpp"

/// Provinces on the user's own land.
///
/// 1. The picture gives a mask, and perhaps heights (levels, histogram, land). Its water is sorted out (waters).
/// 2. Land and sea are each divided on a coarse grid (sketch, capitals), over ground that is costly on ridges (ground).
/// 3. The borders are grown again at full size (borders), and the smallest islands join a province (islets).
namespace mapbake::generator {

struct Survey {
    /// Land comes first, then seas, lakes and rivers. It does not wrap.
    Geography geography;
    int land_provinces = 0;
    std::int64_t puddle_pixels = 0;
};

/// Uses the recipe's seed, and its provinces unless those are 0. Apart from puddles, the coasts stay as they are.
/// Throws InputError past the limit on provinces.
Survey survey_land(const Land& land, const Recipe& recipe);

int usual_countries(int provinces);

}  // namespace mapbake::generator
