#pragma once

#include "mapbake/import/marks.hpp"

namespace mapbake {

/// Grows `cores` into areas, and again without those that turn out to be lines or marks.
Areas segment(const Drawing& drawing, Cores cores, const MarkRules& rules);

}  // namespace mapbake
