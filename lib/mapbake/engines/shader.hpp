#pragma once

#include <string>

#include "mapbake/engines/engine_map.hpp"
#include "mapbake/engines/shader_translation.hpp"

namespace mapbake {

/// The whole shader that draws `map`: engines/map.glsl under the style's values, in the frame that the language's
/// engine expects. GLSL is for WebGL 2, HLSL for Unity and WGSL for Bevy.
std::string map_shader(const EngineMap& map, ShaderLanguage language);

/// Bindings 0 and 1 of Bevy's material are the tile's area and frame. `engine_textures` follow.
constexpr int first_texture_binding = 2;

/// `x, y, width, height`, as numbers with a point.
std::string box_literal(const Window& box);

}  // namespace mapbake
