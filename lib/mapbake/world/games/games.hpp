#pragma once

#include <span>

#include "mapbake/world/reader/game_reader.hpp"

/// The games that mapbake reads. Each has one file in this folder, and nothing outside that file knows the game.
namespace mapbake {

Game europa_universalis_4();

std::span<const Game> games();

}  // namespace mapbake
