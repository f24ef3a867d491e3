#pragma once

#include "mapbake/import/shapes/features.hpp"

namespace mapbake::shapes {

/// The property that says which layer a feature came from, where several make provinces.
constexpr std::string_view layer_property = "layer";

struct MergedLayers {
    std::vector<Feature> features;
    /// Of the layers that make provinces. The first has the most features.
    std::vector<std::string> provinces;
    /// Of the layers that became properties, the finest first.
    std::vector<std::string> groupings;
    /// Of those that only repeat the outline of the provinces, and have no names to tell.
    std::vector<std::string> outlines;
};

/// Makes one list of features. A layer whose features are made up of those of a finer one, as states are of counties,
/// becomes a property of those, with its features' names. The layers are laid out, and x repeats after `period`.
MergedLayers merge_layers(std::vector<Layer> layers, double period);

}  // namespace mapbake::shapes
