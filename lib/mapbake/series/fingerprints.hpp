#pragma once

#include "mapbake/scene/scene.hpp"
#include "mapbake/scene/view.hpp"
#include "mapbake/series/shard.hpp"

/// Hashes that are equal only for things that are drawn alike, in every run.
namespace mapbake {

std::uint64_t fingerprint_of(const InkGroup& group, const InkShape& shape);

/// Of what stays from one picture of a job to the next: the borders, the shading, the ground and the static layers.
std::uint64_t static_fingerprint(const Scene& scene, const SeriesOptions& options);

/// Adds the rest, as text for a note.
std::string picture_fingerprint(std::uint64_t static_hash, const Scene& scene, const View& view);

}  // namespace mapbake
