// Distance fields by jump flooding (Rong and Tan). A seed is an edge between two labels, not a pixel. One of an
// edge's two pixels must differ from any given pixel, so the distance to the farther of the two is never too small,
// and for the best edge it is exact. One flood therefore serves every label at once.
//
// A seed is x + (y << 16), plus the sign bit if the edge lies above that pixel and not to its left.

#define NO_SEED (-1)

HELPER wide seed_distance(wide seed, wide x, wide y) {
    const wide one = splat_wide(1);
    const wide is_above = (seed >> 31) & one;
    const wide dx = x - (seed & splat_wide(0xFFFF));
    const wide dy = y - ((seed >> 16) & splat_wide(0x7FFF));
    const wide far_x = min(max(dx + one - is_above, splat_wide(0) - dx), splat_wide(FAR_AWAY));
    const wide far_y = min(max(dy + is_above, splat_wide(0) - dy), splat_wide(FAR_AWAY));
    return pick(seed == splat_wide(NO_SEED), splat_wide(INT_MAX), far_x * far_x + far_y * far_y);
}

HELPER bool has_edge(__global const short* edges, int side, int column, int y, int pitch) {
    return (edges[(y / STRIP * 2 + side) * pitch + column] >> y % STRIP & 1) != 0;
}

// One work item for each element, guards included. Every pixel that touches an edge starts with one.
__kernel void flood_seed(WORK_ITEM __global const short* edges, __global int* seeds, __global int* spare,
                         FloodParameters p) {
    const int column = get_global_id(0);
    const int y = get_global_id(1);
    if (column >= p.field.pitch) return;
    const int at = y * p.field.pitch + column;
    const int x = column - FLOOD_GUARD;
    int seed = NO_SEED;
    if (x >= 0 && x < p.field.width + 2 * p.field.overlap) {
        const int here = x | y << 16;
        if (y + 1 < p.field.rows && has_edge(edges, EDGE_ABOVE, column, y + 1, p.field.pitch))
            seed = (here + (1 << 16)) | INT_MIN;
        if (x + 1 < p.field.width + 2 * p.field.overlap && has_edge(edges, EDGE_LEFT, column + 1, y, p.field.pitch))
            seed = here + 1;
        if (has_edge(edges, EDGE_ABOVE, column, y, p.field.pitch)) seed = here | INT_MIN;
        if (has_edge(edges, EDGE_LEFT, column, y, p.field.pitch)) seed = here;
    }
    seeds[at] = seed;
    spare[at] = NO_SEED;
}

// One work item for each WIDE_LANES pixels takes the best seed of nine pixels that are `step` apart.
__kernel void flood_step(WORK_ITEM __global const int* from, __global int* to, FloodParameters p) {
    const int x = get_global_id(0) * WIDE_LANES;
    const int y = get_global_id(1);
    const int width = p.field.width + 2 * p.field.overlap;
    if (x >= width) return;
    const wide xs = splat_wide(x) + wide_index();
    wide best = splat_wide(NO_SEED);
    wide least = splat_wide(INT_MAX);
    for (int row = y - p.step; row <= y + p.step; row += p.step) {
        for (int column = x - p.step; column <= x + p.step; column += p.step) {
            if (row < 0 || row >= p.field.rows || column <= -WIDE_LANES || column >= width) continue;
            const wide seed = load_ints(from + row * p.field.pitch + FLOOD_GUARD + column);
            const wide distance = seed_distance(seed, xs, splat_wide(y));
            best = pick(distance < least, seed, best);
            least = min(least, distance);
        }
    }
    store_ints(to + y * p.field.pitch + FLOOD_GUARD + x, pick(xs < splat_wide(width), best, splat_wide(NO_SEED)));
}

// One work item for each WIDE_LANES pixels of the result. `squares` is scratch.
__kernel void flood_finish(WORK_ITEM __global const int* seeds, __global const uint* thresholds, __global int* squares,
                           __global uchar* out, FloodParameters p) {
    const int x = get_global_id(0) * WIDE_LANES;
    const int y = get_global_id(1) + p.first_out_row;
    if (x >= p.field.width) return;
    const int at = y * p.field.pitch + FLOOD_GUARD + p.field.overlap + x;
    store_ints(squares + at,
               seed_distance(load_ints(seeds + at), splat_wide(x + p.field.overlap) + wide_index(), splat_wide(y)));
    for (int i = 0; i < WIDE_LANES; ++i) {
        store_value(out + get_global_id(1) * p.field.out_pitch, x + i,
                    field_value(squares[at + i], thresholds, p.field), p.field.value_bytes);
    }
}
