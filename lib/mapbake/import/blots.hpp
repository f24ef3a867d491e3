#pragma once

#include "mapbake/import/cores.hpp"

namespace mapbake {

/// 1 where no core is within `distance` along a row or a column, and otherwise 0.
RunImage far_from_cores(const Cores& cores, int distance);

/// Adds the parts of `more` that lie where `mask` is 1, which must be where `cores` has none.
void add_cores(Cores& cores, const Cores& more, const RunImage& mask);

/// Makes cores of what is too wide to be shared out, such as a black margin or a hatched country. Afterwards no pixel
/// is further from a core, along a row or a column, than the result.
int add_blots(const Drawing& drawing, Cores& cores);

}  // namespace mapbake
