#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

/// One folder of the stack that a game reads.
struct Layer {
    std::string root;
    /// Which of the sources it comes from. An install also brings its engine's folder and its expansions'.
    int source = 0;
    bool is_main = true;
    /// As `folder_key` spells them.
    std::set<std::string> replaced_folders;
};

/// The layers of one source, from the bottom: a folder, an install with a `game` folder in it, or a .mod file.
/// Throws InputError for a .mod file whose folder cannot be found.
std::vector<Layer> layers_of(const Path& source, int number, Storage& storage, Diagnostics& diagnostics);

bool is_mod_file(const Path& path, Storage& storage);

/// The layer that holds `file`, or null.
const Layer* layer_holding(std::span<const Layer> layers, std::string_view file);
/// The path of `file` within its layer; `file` itself if it is in none.
std::string_view path_in_layer(std::span<const Layer> layers, std::string_view file);

/// The names in a path, which may have backslashes, doubled slashes and dots.
std::vector<std::string> components_of(std::string_view path);
/// One spelling for all the ways of writing a folder's path.
std::string folder_key(std::string_view path);

}  // namespace mapbake
