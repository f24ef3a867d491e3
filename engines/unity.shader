// Draws one tile of the map, unlit, in Unity. Written by mapbake; MapbakeMap.cs sets its properties.
Shader "Mapbake/Map" {
Properties {
    // As x, y, width and height in the map's pixels: what the tile shows, and what its textures hold.
    _area ("Area", Vector) = ({{area}})
    _frame ("Frame", Vector) = ({{frame}})
{{properties}}}
SubShader {
Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
Pass {
Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha
Cull Off
ZWrite Off
CGPROGRAM
#pragma target 3.5
#pragma vertex place_vertex
#pragma fragment shade_fragment
#include "UnityCG.cginc"

float4 _area;
float4 _frame;
// Unity counts rows from the bottom, and the shading from the top.
{{textures}}
float4 tile_area() { return _area; }
float4 tile_frame() { return _frame; }

{{shading}}
struct Varyings {
    float4 position : SV_POSITION;
    float2 uv : TEXCOORD0;
};

Varyings place_vertex(float4 position : POSITION, float2 uv : TEXCOORD0) {
    Varyings result;
    result.position = UnityObjectToClipPos(position);
    result.uv = float2(uv.x, 1.0 - uv.y);
    return result;
}

float4 shade_fragment(Varyings varyings) : SV_Target {
#ifdef UNITY_COLORSPACE_GAMMA
    return map_color(varyings.uv);
#else
    return to_linear(map_color(varyings.uv));
#endif
}
ENDCG
}
}
}
