#pragma once

#include <span>
#include <string>
#include <vector>

#include "mapbake/io/file_log.hpp"

namespace mapbake {

/// A rule, for Make and Ninja, by which `targets` depend on the files that were read and the folders that were listed.
/// Throws InputError for a path that Make cannot spell.
std::string dependency_rule(const std::vector<std::string>& targets, std::span<const FileUse> uses);

/// Writes `rule`, unless the file holds just that already. Throws UsageError if it is one of the files that were read.
void write_depfile(const Path& path, std::string_view rule, std::span<const FileUse> uses);

/// Whether Make would find an input newer than `target`.
bool looks_stale(const std::string& target, std::span<const FileUse> uses);

}  // namespace mapbake
