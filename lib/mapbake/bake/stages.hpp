#pragma once

#include "mapbake/bake/bake.hpp"
#include "mapbake/storage/output_folder.hpp"

namespace mapbake {

/// Throws UsageError for an option that is out of range.
void check_request(const BakeRequest& request);

/// Reads the sources and drafts every file of the bake into `folder`. Each stage hands its results on in memory.
/// Both of the observer's calls must be set.
void run_stages(const BakeRequest& request, Storage& storage, OutputFolder& folder, Diagnostics& diagnostics,
                const BakeObserver& observer);

}  // namespace mapbake
