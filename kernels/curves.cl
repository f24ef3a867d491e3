// True distances to curves, which the host has cut into short segments and sorted into tiles.
//
// `lists` starts with, for each layer and each tile of the band, where that tile's members start and end in `lists`.
// Each member says where a segment's six numbers are: its start's x and y, its direction's x and y, its length, and a
// mark of 0 or 1.

// A launch has one row of work items for each strip.
HELPER TileParameters own_strip(TileParameters p, int strip) {
    p.top += strip * TILE;
    p.rows = min(p.rows - strip * TILE, (int)TILE);
    return p;
}

HELPER __global const int* range_of(__global const int* lists, int layer, int x, TileParameters p) {
    return lists + 2 * ((layer * TILES_DOWN + p.top / TILE % TILES_DOWN) * p.across + x / TILE);
}

// For WIDE_LANES columns from `x` and each row of the strip: the distance to the tile's nearest segment, with that
// segment's mark as its lowest bit.
HELPER void measure(wide* distances, __global const int* lists, __global const int* range, int x, int top, int shift) {
    const wide zero = splat_wide(0);
    const wide xs = ((splat_wide(x) + wide_index()) * splat_wide(FINEST_UNITS) + splat_wide(FINEST_UNITS / 2)) >> shift;
    UNROLL for (int row = 0; row < TILE; ++row) distances[row] = splat_wide((FAR_AWAY - 1) * (FAR_AWAY - 1));
    for (int member = range[0]; member < range[1]; ++member) {
        __global const int* segment = lists + lists[member];
        const wide dx = xs - splat_wide(segment[0]);
        const wide along_x = dx * splat_wide(segment[2]) + splat_wide(DIRECTION_ONE / 2);
        const wide aside_x = dx * splat_wide(segment[3]) + splat_wide(DIRECTION_ONE / 2);
        UNROLL for (int row = 0; row < TILE; ++row) {
            const int dy = (((top + row) * FINEST_UNITS + FINEST_UNITS / 2) >> shift) - segment[1];
            const wide along = (along_x + splat_wide(dy * segment[3])) >> 14;
            const wide aside = (aside_x - splat_wide(dy * segment[2])) >> 14;
            const wide beyond = along - min(max(along, zero), splat_wide(segment[4]));
            distances[row] =
                min(distances[row], ((aside * aside + beyond * beyond) & splat_wide(~1)) | splat_wide(segment[5]));
        }
    }
    UNROLL for (int row = 0; row < TILE; ++row) {
        // The float's root is only a first guess, so its rounding does not matter.
        const wide square = distances[row];
        const wide one = splat_wide(1);
        wide root = rough_root(square) + one;
        for (int i = 0; i < 2; ++i) root = pick(root * root > square, root - one, root);
        distances[row] = ((root + one) & splat_wide(~1)) | (square & one);
    }
}

// The same for LANES columns. False, with nothing written, if no segment is near.
HELPER bool measure_layer(short distances[TILE][LANES], __global const int* lists, int layer, int x, int shift,
                          TileParameters p) {
    __global const int* first = range_of(lists, layer, x, p);
    __global const int* last = range_of(lists, layer, x + LANES - 1, p);
    if (first[0] == first[1] && last[0] == last[1]) return false;
    for (int part = 0; part < LANES; part += WIDE_LANES) {
        wide found[TILE];
        measure(found, lists, range_of(lists, layer, x + part, p), x + part, p.top, shift);
        for (int row = 0; row < TILE; ++row) narrow_to_array(distances[row] + part, found[row]);
    }
    return true;
}

// One work item for each LANES columns of a strip. `surfaces` holds planes of red, green, blue, and how much of each
// pixel is in a region, is lake, and is water. The overlay's planes follow, if there is one.
__kernel void render(WORK_ITEM __global const int* lists, __global const uchar* surfaces, __global uchar* out,
                     RenderParameters p) {
    const int x = get_global_id(0) * LANES;
    const int first_row = get_global_id(1) * TILE;
    if (x >= p.tiles.width) return;
    const TileParameters strip = own_strip(p.tiles, get_global_id(1));
    short measured[4][TILE][LANES];
    bool is_near[4];
    for (int layer = 0; layer < 4; ++layer) {
        is_near[layer] =
            measure_layer(measured[layer], lists, layer, x, layer == 0 ? p.glow_shift : p.line_shift, strip);
    }
    const int plane = p.plane_size;
    const lanes far = splat(FAR_AWAY);
    for (int row = 0; row < strip.rows; ++row) {
        __global const uchar* here = surfaces + (first_row + row) * p.pitch + x;
        const Surface surface = {{load_bytes(here), load_bytes(here + plane), load_bytes(here + 2 * plane)},
                                 weight_of(load_bytes(here + 3 * plane)),
                                 weight_of(load_bytes(here + 5 * plane))};
        lanes found[4];
        UNROLL for (int layer = 0; layer < 4; ++layer) found[layer] =
            is_near[layer] ? from_array(measured[layer][row]) : far;
        // The marks are on borders within water, and on the shores of lakes.
        const lanes one = splat(1);
        const lanes wet = pick(surface.water > splat(WHOLE / 2), one, splat(0));
        const lanes province = pick((found[2] & one) == wet, found[2], far);
        const lanes shore = pick(wet == one, found[3], splat(0) - found[3]);
        // Water has its own kind of shore line, and the land's edge that of the nearest shore.
        const lanes lake = weight_of(load_bytes(here + 4 * plane));
        const mask is_lake_shore = pick(wet == one, lake - (surface.water >> 1), found[3] & one) > splat(0);
        const Distances to = {found[0], found[1], province, is_near[3] ? shore : far, is_lake_shore};
        lanes color[3];
        shade_fill(color, surface, to, &p.shading);
        if (p.has_overlay) lay_over(color, here + 6 * plane, plane);
        shade_lines(color, surface, to, &p.shading);
        store_pixels(out + (first_row + row) * p.tiles.out_pitch + 3 * x, 3, color);
    }
}

// One work item for each WIDE_LANES columns of a strip.
__kernel void curve_field(WORK_ITEM __global const int* lists, __global uchar* out, CurveFieldParameters p) {
    const int x = get_global_id(0) * WIDE_LANES;
    const int first_row = get_global_id(1) * TILE;
    if (x >= p.tiles.width) return;
    const TileParameters strip = own_strip(p.tiles, get_global_id(1));
    wide distances[TILE];
    measure(distances, lists, range_of(lists, 0, x, strip), x, strip.top, p.shift);
    const wide limit = splat_wide(p.limit);
    for (int row = 0; row < strip.rows; ++row) {
        const wide value =
            (min(distances[row], limit - splat_wide(1)) * splat_wide(p.factor) + splat_wide(16384)) >> 15;
        // Sixteen bits are narrowed as signed ones.
        short values[WIDE_LANES];
        narrow_to_array(values, pick(distances[row] < limit, value, splat_wide(65535)) - splat_wide(32768));
        for (int i = 0; i < WIDE_LANES; ++i)
            store_value(out + (first_row + row) * p.tiles.out_pitch, x + i, values[i] + 32768, p.value_bytes);
    }
}
