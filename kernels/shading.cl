// The shading formula: the colour of a pixel, from what lies there and how far the borders are. Whatever draws a map
// finds those in its own way, and calls `shade_fill`, `lay_over` and `shade_lines`. model/border_class.hpp has
// the rule for which borders count.

typedef struct {
    lanes color[3];
    lanes owned;  // weights, since a pixel may straddle a border
    lanes water;
} Surface;

// In the units that the ShadingParameters were made for; FAR_AWAY where there is no such border nearby.
typedef struct {
    lanes region;        // to one that casts a glow
    lanes country;       // to one between two regions on land
    lanes province;      // to one between two provinces, both of land or both of water
    lanes shore;         // to one between land and water; negative on land
    mask is_lake_shore;  // on a lake, or on the land beside one
} Distances;

HELPER lanes blend(lanes from, lanes to, lanes weight) {
    return from + scale_by(to - from, weight);
}

HELPER lanes ramp(lanes distance, Ramp r) {
    const lanes rise = (min(max(distance, splat(r.start)), splat(r.start + r.length)) - splat(r.start)) << r.shift;
    return rise + scale_by(rise, splat(r.boost));
}

HELPER lanes smooth_ramp(lanes distance, Ramp r) {
    const lanes t = ramp(distance, r);
    const lanes square = scale_by(t, t);
    const lanes bulge = scale_by(square, splat(WHOLE) - t);
    return square + min(bulge + bulge, splat(WHOLE) - square);
}

HELPER void draw_line(lanes* color, lanes distance, lanes weight, LineParameters line) {
    if (line.opacity == 0 || !any(distance < splat(line.outer.start + line.outer.length))) return;
    const lanes cover = ramp(distance, line.inner) - ramp(distance, line.outer);
    const lanes opacity = scale_by(cover, scale_by(weight, splat(line.opacity)));
    UNROLL for (int c = 0; c < 3; ++c) color[c] = blend(color[c], splat(line.color[c]), opacity);
}

HELPER void shade_fill(lanes* color, Surface surface, Distances to, const ShadingParameters* p) {
    const lanes zero = splat(0);
    const lanes whole = splat(WHOLE);
    UNROLL for (int c = 0; c < 3; ++c) color[c] = surface.color[c];
    if (any(surface.owned > zero)) {
        const lanes inwards = smooth_ramp(to.region, p->gradient);
        const lanes border = scale_by(surface.owned, splat(p->border.strength));
        const lanes interior = scale_by(surface.owned, splat(p->interior.strength));
        UNROLL for (int c = 0; c < 3; ++c) {
            color[c] = blend(blend(color[c], splat(p->border.color[c]), border),
                             blend(color[c], splat(p->interior.color[c]), interior), inwards);
        }
    }
    if (any(to.region < splat(p->depth.start + p->depth.length))) {
        const lanes glow =
            scale_by(whole - smooth_ramp(to.region, p->depth), scale_by(surface.water, splat(p->shallows.strength)));
        UNROLL for (int c = 0; c < 3; ++c) color[c] = blend(color[c], splat(p->shallows.color[c]), glow);
    }
}

HELPER lanes weight_of(lanes byte) {
    return (byte << 7) + (byte >> 1);
}

// Textures, hills and rivers come as planes of red, green and blue, which are multiplied by a fourth of opacity.
HELPER void lay_over(lanes* color, __global const uchar* overlay, int plane_size) {
    const lanes weight = weight_of(load_bytes(overlay + 3 * plane_size));
    UNROLL for (int c = 0; c < 3; ++c) color[c] =
        min(color[c] - scale_by(color[c], weight) + load_bytes(overlay + c * plane_size), splat(255));
}

HELPER void shade_lines(lanes* color, Surface surface, Distances to, const ShadingParameters* p) {
    const lanes whole = splat(WHOLE);
    draw_line(color, to.province, whole - surface.water, p->province);
    draw_line(color, to.province, surface.water, p->sea);
    draw_line(color, to.country, whole - surface.water, p->country);
    draw_line(color, pick(to.is_lake_shore, splat(FAR_AWAY), to.shore), whole, p->coast);
    draw_line(color, pick(to.is_lake_shore, to.shore, splat(FAR_AWAY)), whole, p->lake);
}
