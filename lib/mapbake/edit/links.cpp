#include "mapbake/edit/links.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/platform/files.hpp"

namespace mapbake {
namespace {

/// The lower source's layer in which the real path `path` lies, or null. A mod may lie inside its game's folder.
const Layer* lower_layer_holding(const std::vector<Layer>& real_layers, const Reading& reading, const Path& path) {
    const Layer* holder = layer_holding(real_layers, path.generic_string());
    const bool is_lower = holder != nullptr && holder->source != real_layers.back().source;
    return is_lower ? &reading.layers[holder - real_layers.data()] : nullptr;
}

}  // namespace

Path file_to_replace(const Reading& reading, const std::string& destination, const Storage& storage) {
    std::vector<Layer> real_layers = reading.layers;
    for (Layer& layer : real_layers) layer.root = platform::real_path(layer.root).generic_string();
    Path itself = platform::real_path(Path(destination).parent_path()) / Path(destination).filename();
    const Layer* lower = lower_layer_holding(real_layers, reading, itself);
    // Both sources may also link to one folder elsewhere.
    const auto shares_it = [&](const Layer& layer, const Path& real) {
        return layer.source != reading.layers.back().source &&
               platform::real_path(Path(layer.root) / path_in_layer(reading.layers, destination)) == real;
    };
    for (const Layer& layer : reading.layers) {
        if (lower == nullptr && shares_it(layer, itself)) lower = &layer;
    }
    if (lower != nullptr) {
        throw InputError({destination},
                         fmt::format("through a link, this is also a file of {}, which an edit never changes: put a "
                                     "copy in place of the link",
                                     lower->root));
    }
    Path real = platform::real_path(destination);
    const auto is_other = [&](const std::string& name) { return name != destination; };
    const bool is_shared =
        lower_layer_holding(real_layers, reading, real) != nullptr ||
        std::ranges::any_of(reading.layers, [&](const Layer& layer) { return shares_it(layer, real); }) ||
        std::ranges::any_of(names_leading_to(real, storage), is_other);
    return is_shared ? itself : real;
}

std::vector<std::string> names_leading_to(const Path& file, const Storage& storage) {
    std::vector<std::string> names = storage.names_of(file);
    std::erase_if(names, [&](const std::string& name) { return platform::real_path(name) != file; });
    return names;
}

}  // namespace mapbake
