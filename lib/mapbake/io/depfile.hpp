#pragma once

#include <string>
#include <vector>

/// Records the files and folders that the process reads, for build systems.
namespace mapbake {

void start_recording_dependencies();
/// Does nothing unless recording has started. Thread-safe.
void note_dependency(const std::string& path);
/// A Make rule by which `targets` depend on everything recorded. Throws InputError for a path that Make cannot spell.
std::string dependency_rule(const std::vector<std::string>& targets);

}  // namespace mapbake
