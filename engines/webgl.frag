#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;

uniform vec4 area;
uniform vec4 frame;
{{textures}}
vec4 tile_area() { return area; }
vec4 tile_frame() { return frame; }

{{shading}}
in vec2 tile_uv;
out vec4 fragment_color;

void main() {
    fragment_color = map_color(tile_uv);
}
