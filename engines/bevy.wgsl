// Draws one tile of the map, as a Material2d of Bevy. Written by mapbake; map.rs fills its bindings.

// As x, y, width and height in the map's pixels: what the tile shows, and what its textures hold.
@group(2) @binding(0) var<uniform> area: vec4<f32>;
@group(2) @binding(1) var<uniform> frame: vec4<f32>;
{{textures}}
fn tile_area() -> vec4<f32> { return area; }
fn tile_frame() -> vec4<f32> { return frame; }

{{shading}}
@fragment
fn fragment(@location(2) uv: vec2<f32>) -> @location(0) vec4<f32> {
    return to_linear(map_color(uv));
}
