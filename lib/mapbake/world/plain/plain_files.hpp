#pragma once

#include <optional>
#include <vector>

#include "mapbake/world/read_options.hpp"
#include "mapbake/world/reader/game_files.hpp"
#include "mapbake/world/reading.hpp"

/// Which files make up a plain source. Their names may be in any letter case.
namespace mapbake {

/// The files in the layers' own folders, if provinces.png or provinces.bmp is among them. A higher layer's hide a
/// lower one's.
std::optional<PlainSource> find_plain_source(GameFiles& files);
/// The same for one folder, which need have no image. Looking makes no input of the folder.
PlainSource plain_files_in(const Path& folder);

/// The source of an image and tables that are named in any order, with the files beside the image that a folder would
/// add. Those that belong to another image of that folder are left alone.
PlainSource name_plain_source(const std::vector<Path>& files, const ReadOptions& options, Storage& storage,
                              Diagnostics& diagnostics);

/// Warns of the tables in the layers' own folders that are neither part of `source` nor joined.
void warn_of_unused_files(const PlainSource& source, GameFiles& files, const ReadOptions& options,
                          Diagnostics& diagnostics);

}  // namespace mapbake
