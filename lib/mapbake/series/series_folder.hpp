#pragma once

#include <string>

#include "mapbake/storage/output_folder.hpp"

/// The folders of jobs of many pictures. Each picture notes a fingerprint of what it shows, which also marks it as the
/// job's own. So a job that is run again writes only those that are missing or out of date, and no two shards need to
/// know of each other.
namespace mapbake {

constexpr const char* drawn_note = "drawn";
constexpr const char* tile_page_name = "index.html";
constexpr std::string_view tile_page_start = "<!DOCTYPE html>\n<!-- mapbake tiles -->";
constexpr const char* frame_table_name = "frames.csv";
constexpr std::string_view frame_table_start = "file,date\n";

FolderRules tile_folder_rules(bool is_forced);
FolderRules frame_folder_rules(bool is_forced);
/// For the folder that an animation and its parts lie in, which gets no record.
FolderRules animation_folder_rules(bool is_forced);

/// The fingerprint of a picture; empty if it is missing or not whole.
std::string drawn_at(const OutputFolder& folder, const std::string& name);

}  // namespace mapbake
