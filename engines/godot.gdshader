// Draws one tile of the map, in Godot 4. Written by mapbake; map.gd sets its uniforms.
shader_type canvas_item;

// As x, y, width and height in the map's pixels: what the tile shows, and what its textures hold.
uniform vec4 area = vec4({{area}});
uniform vec4 frame = vec4({{frame}});
// Whether the viewport has HDR 2D, and so takes linear colours.
uniform bool is_linear = false;
{{textures}}
vec4 tile_area() { return area; }
vec4 tile_frame() { return frame; }

{{shading}}
varying vec4 vertex_tint;

void vertex() {
    vertex_tint = COLOR;
}

void fragment() {
    vec4 shaded = map_color(UV);
    if (is_linear) {
        shaded = to_linear(shaded);
    }
    COLOR = shaded * vertex_tint;
}
