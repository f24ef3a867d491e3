#include "mapbake/engines/shader.hpp"

#include <fmt/core.h>

#include "mapbake/core/text.hpp"
#include "mapbake/engines/engine_sources.hpp"
#include "mapbake/engines/templates.hpp"
#include "mapbake/raster/shading.hpp"

namespace mapbake {
namespace {

std::string float_literal(double value) {
    std::string text = fmt::format("{:.6f}", value);
    text.erase(std::max(text.find_last_not_of('0'), text.find('.') + 1) + 1);
    return text;
}

std::string float_list(std::initializer_list<double> values) {
    std::vector<std::string> literals;
    for (const double value : values) literals.push_back(float_literal(value));
    return join(literals, ", ");
}

std::string constant(std::string_view name, std::initializer_list<double> values) {
    if (values.size() == 1) return fmt::format("const float {} = {};\n", name, float_list(values));
    return fmt::format("const vec{0} {1} = vec{0}({2});\n", values.size(), name, float_list(values));
}

std::string tint_constant(std::string_view name, const int* color, int weight) {
    return constant(name, {color[0] / 255.0, color[1] / 255.0, color[2] / 255.0, weight / double{kernels::WHOLE}});
}

std::string span_constant(std::string_view name, const kernels::Ramp& ramp) {
    return constant(name, {ramp.start / ShadingUnits().glow, ramp.length / ShadingUnits().glow});
}

std::string line_constants(std::string_view kind, const kernels::LineParameters& drawn, const Line& line) {
    return tint_constant(fmt::format("{}_LINE", kind), drawn.color, drawn.opacity) +
           constant(fmt::format("{}_SHAPE", kind), {line.width, line.smoothness});
}

std::string style_constants(const ShaderPlan& plan) {
    const kernels::ShadingParameters& shading = plan.shading;
    std::string text =
        "// The style. Tints and lines are a colour and its strength. GRADIENT and SHALLOWS are a start and a width,\n"
        "// and a line's shape is its width and smoothness. To widen any of them, export again.\n";
    text += span_constant("GRADIENT", shading.gradient);
    text += tint_constant("BORDER_TINT", shading.border.color, shading.border.strength);
    text += tint_constant("INNER_TINT", shading.interior.color, shading.interior.strength);
    text += span_constant("SHALLOWS", shading.depth);
    text += tint_constant("SHALLOWS_TINT", shading.shallows.color, shading.shallows.strength);
    text += line_constants("PROVINCE", shading.province, plan.style.province_line);
    text += line_constants("SEA", shading.sea, plan.style.sea_line);
    text += line_constants("COUNTRY", shading.country, plan.style.country_line);
    text += line_constants("COAST", shading.coast, plan.style.coast_line);
    text += line_constants("LAKE", shading.lake, plan.style.lake_line);
    text += "// The stripes' spacing and share, and wasteland's colour with how much of its region's it takes.\n";
    text += constant("STRIPES", {plan.style.stripes.spacing, plan.style.stripes.share});
    const Rgb waste = plan.style.fill.wasteland;
    text +=
        constant("WASTELAND_FILL", {waste.r / 255.0, waste.g / 255.0, waste.b / 255.0, plan.style.wasteland.strength});
    text += fmt::format("const bool TRANSPARENT_SEA = {};\n", plan.style.fill.transparent_sea);
    return text;
}

std::string layout_constants(const EngineMap& map) {
    const ShaderPlan& plan = map.plan();
    std::string text = "// What the textures were made for.\n";
    for (const auto& [name, value] : {std::pair{"WRAPS", map.tiles_wrap()},
                                      {"REGION_FIELD_HAS_16_BITS", plan.region_field_has_16_bits},
                                      {"FOLLOWS_CONQUESTS", plan.grid.reach > 0}})
        text += fmt::format("const bool {} = {};\n", name, value);
    for (const auto& [name, value] : {std::pair{"TABLE_WIDTH", plan.table_width},
                                      {"TABLE_ROWS", plan.table_rows},
                                      {"STRIDE", plan.grid.stride},
                                      {"APRON", plan.apron},
                                      {"WIDE_HALO", plan.wide_halo}})
        text += fmt::format("const int {} = {};\n", name, value);
    text += fmt::format("const ivec3 WIDE_LINES = ivec3({}, {}, {});\n", plan.wide_lines[0], plan.wide_lines[1],
                        plan.wide_lines[2]);
    text += constant("LINE_REACH", {plan.line_reach});
    text += constant("CURVE_RADIUS", {static_cast<double>(plan.curve_radius)});
    text += constant("FIELD_RADII", {plan.field_radii[0], plan.field_radii[1]});
    text += constant("FIELD_EXCESS", {plan.field_excess[0], plan.field_excess[1]});
    return text;
}

/// A language's template, and how it declares the texture {0} at binding {1} with its `read_` function.
struct ShaderFrame {
    std::string_view file;
    std::string_view texture;
};

constexpr auto shader_frames = std::to_array<ShaderFrame>(
    {{"webgl.frag", "uniform sampler2D {0};\nvec4 read_{0}(ivec2 at) {{ return texelFetch({0}, at, 0); }}\n"},
     {"godot.gdshader",
      "uniform highp sampler2D {0} : filter_nearest, repeat_disable;\n"
      "vec4 read_{0}(ivec2 at) {{ return texelFetch({0}, at, 0); }}\n"},
     {"unity.shader",
      "Texture2D<float4> _{0};\nfloat4 _{0}_TexelSize;\n"
      "float4 read_{0}(int2 at) {{ return _{0}.Load(int3(at.x, int(_{0}_TexelSize.w) - 1 - at.y, 0)); }}\n"},
     {"bevy.wgsl",
      "@group(2) @binding({1}) var {0}: texture_2d<f32>;\n"
      "fn read_{0}(at: vec2<i32>) -> vec4<f32> {{ return textureLoad({0}, at, 0); }}\n"}});

}  // namespace

std::string box_literal(const Window& box) {
    return fmt::format("{}.0, {}.0, {}.0, {}.0", box.left, box.top, box.width(), box.height());
}

std::string map_shader(const EngineMap& map, ShaderLanguage language) {
    const ShaderFrame& frame = shader_frames.at(static_cast<std::size_t>(language));
    std::string textures;
    std::string properties;
    int binding = first_texture_binding;
    for (const std::string_view texture : engine_textures()) {
        textures += fmt::format(fmt::runtime(frame.texture), uniform_name(texture), binding++);
        properties +=
            fmt::format("    [NoScaleOffset] _{} (\"{}\", 2D) = \"black\" {{}}\n", uniform_name(texture), texture);
    }
    const std::string shading =
        fmt::format("{}\n{}\n{}", style_constants(map.plan()), layout_constants(map), engine_source("map.glsl"));
    return fill_template(frame.file, {{"area", box_literal(map.tiles().front().area)},
                                      {"frame", box_literal(map.tiles().front().frame)},
                                      {"textures", textures},
                                      {"properties", properties},
                                      {"shading", translate_shader(shading, language)}});
}

}  // namespace mapbake
