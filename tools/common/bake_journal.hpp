#pragma once

#include <string>
#include <vector>

namespace mapbake::tools {

/// The two ends of scripts/bake.sh, which calls them as
///
///     mapbake --journal begin  STAGE DEPFILE [FLAG...] -- SCRIPT [SETTING...]
///     mapbake --journal commit STAGE DEPFILE [FLAG...]
///
/// DEPFILE may be empty. `begin` first locks standard input, which is the bake folder. It gives the status 0 if that
/// folder is up to date, and `bake_has_work` if the tools must run. These are not commands of their own, since loading
/// a tool's libraries would take most of the time of a bake that has nothing to do.
int run_bake_journal(const std::vector<std::string>& arguments);

constexpr int bake_has_work = 10;

}  // namespace mapbake::tools
