#pragma once

#include <string>
#include <string_view>

namespace mapbake {

enum class ShaderLanguage { glsl, godot, hlsl, wgsl };

/// `source` in `language`, with its comments and layout. It must keep to the part of GLSL ES 3.00 that differs from
/// the others only in spelling:
/// - constants, structs and functions, of bool, int, float, vec and ivec; no arrays, no `out` and no overloads;
/// - one variable to a declaration, braces round every body, and no `?:`, shifts or assignments to parameters;
/// - a constructor names every component, and only whole variables, fields and single components are assigned;
/// - no name hides another, and a built-in function takes no mixture of vectors and scalars, except `mix`.
std::string translate_shader(std::string_view source, ShaderLanguage language);

}  // namespace mapbake
