#pragma once

#include "mapbake/graph/graph.hpp"
#include "mapbake/io/json_reader.hpp"

namespace mapbake {

constexpr int most_roads_at_a_site = 64;
/// In pixels, along either axis.
constexpr int farthest_position = 1'000'000;

/// Reads what `write_graph` wrote into `root`, and ignores members that it does not know. Links are made anew from the
/// roads' `sites` and `cells`. `read_cell` is shown each cell, in the order of their ids. Throws InputError.
Graph read_graph(const JsonValue& root, const std::function<void(const JsonValue& cell)>& read_cell);

/// A whole number, also as `12.0` or `"12"`: that is how some engines write one.
int read_whole_number(const JsonValue& value);

}  // namespace mapbake
