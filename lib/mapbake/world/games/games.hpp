#pragma once

#include <span>

#include "mapbake/world/reader/game_reader.hpp"

/// The games that mapbake reads. Each has one file in this folder, and nothing outside that file knows the game.
namespace mapbake {

Game europa_universalis_4();
Game hearts_of_iron_4();
Game crusader_kings_3();
Game imperator_rome();
Game victoria_3();
Game europa_universalis_5();

std::span<const Game> games();

/// Whether `files` have more of a game than any project with a folder `map` may have.
bool is_surely_game(GameFiles& files);

/// The game that has the most of its landmarks among `files`, or null if none has any.
const Game* recognise_game(GameFiles& files);

}  // namespace mapbake
