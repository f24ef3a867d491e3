#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Compiled OpenCL programs on disk, in $MAPBAKE_CACHE, $XDG_CACHE_HOME/mapbake or ~/.cache/mapbake. Any number of
/// processes may share it. A cache that is missing, read-only or damaged only costs time, so nothing here throws.
namespace mapbake {

/// `key` must cover everything that the binary depends on.
std::optional<std::string> load_cached_program(std::uint64_t key);
void store_cached_program(std::uint64_t key, std::string_view binary);

}  // namespace mapbake
