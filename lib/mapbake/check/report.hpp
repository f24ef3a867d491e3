#pragma once

#include <string>

#include "mapbake/check/check.hpp"
#include "mapbake/storage/output_file.hpp"

/// The forms in which a report is given. docs/checking.md describes them.
namespace mapbake {

/// "2 errors, 1 warning for eu4", and how many findings are the base's own.
std::string summary_of(const Report& report);

std::string to_json(const Report& report);

/// Workflow commands for the errors and warnings, and the summary. Paths are relative to the working folder.
std::string to_github_annotations(const Report& report);

/// Writes the province image in pale colours, with a ring around each error and warning that has a place on it.
/// The report's world must have an image.
void write_findings_picture(OutputFile& file, const Report& report, Storage& storage);

}  // namespace mapbake
