#include "mapbake/scene/scene.hpp"

#include <algorithm>

namespace mapbake {

void Scene::add_layer(SceneLayer layer) {
    if (layer.ink.empty()) return;
    const auto above = std::ranges::upper_bound(layers_, layer.level, {}, &SceneLayer::level);
    layers_.insert(above, std::move(layer));
}

void Scene::remove_dynamic_layers() {
    std::erase_if(layers_, [](const SceneLayer& layer) { return !layer.is_static; });
}

std::span<const SceneLayer> Scene::layers(LayerLevel level) const {
    return {std::ranges::lower_bound(layers_, level, {}, &SceneLayer::level),
            std::ranges::upper_bound(layers_, level, {}, &SceneLayer::level)};
}

}  // namespace mapbake
