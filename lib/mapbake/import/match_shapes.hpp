#pragma once

#include "mapbake/import/match_rows.hpp"
#include "mapbake/import/overlaps.hpp"

namespace mapbake {

/// Fills in the `rows` and `doubtful_rows` of `match`, from its `imported`. A province is known by the first of these
/// that only one row shares with it: its key and name together, its exact shape, its key and some of its ground, its
/// name, most of its ground, its key. What no shape covers is only ever the row that it was.
/// The labels of `overlaps` are rows and provinces, from 1. Without them, nothing is known of the ground.
void match_shapes(const SourceDraft& draft, const ProvinceTable& table,
                  const std::optional<std::vector<Overlap>>& overlaps, RowMatch& match);

}  // namespace mapbake
