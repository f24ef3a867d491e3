#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "mapbake/edit/changes.hpp"
#include "mapbake/storage/output_folder.hpp"
#include "mapbake/world/read_world.hpp"

namespace mapbake {

struct EditRequest {
    /// A province, as `ProvinceFinder` takes it, and its new owner's tag. An empty tag is nobody.
    std::vector<std::pair<std::string, std::string>> owners;
    std::vector<std::pair<std::string, Rgb>> colors;
    /// A folder to make. Without it, the last source is changed.
    std::optional<Path> new_mod;
};

struct EditPlan {
    std::vector<FileChange> changes;
    /// What the edit does beyond what was asked.
    std::vector<std::string> notes;
};

/// Works out the least change to the sources' files that fulfils `request`, and writes nothing. With a date in
/// `options`, owners change from that day on, and earlier history stays. The changed sources are read once more, and
/// unless they show all of the request and no other change of owner or colour, this throws InputError.
EditPlan plan_edit(const std::vector<Path>& sources, ReadOptions options, const EditRequest& request,
                   Diagnostics& diagnostics, Storage& storage);

/// For `EditRequest::new_mod`.
FolderRules new_mod_rules(bool is_forced);

/// These add the plan's files to a new mod, or to the sources.
void write_new_mod(OutputFolder& mod, const EditPlan& plan);
void write_in_place(OutputSet& outputs, const EditPlan& plan);

}  // namespace mapbake
