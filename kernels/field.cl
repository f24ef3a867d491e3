// Exact distance fields. With g(x) the distance to another label within column x, a pixel's squared distance is the
// least g(x + k)^2 + k^2 along its row, or the square of its distance to the end of its run. Only edge bits are read,
// so labels may have any width.

// One work item for each LANES columns. `seeds` holds g upwards in the row above the strip, then g downwards in the
// row below it. `columns` gets g. The other two get g^2 up to the near radius, or 0 where a search in that direction
// has just stepped into another label.
__kernel void field_columns(WORK_ITEM __global const uchar* edges, __global const short* seeds, __global short* columns,
                            __global short* leftward, __global short* rightward, FieldParameters p) {
    const int x = get_global_id(0) * LANES;
    if (x >= p.pitch) return;
    const lanes zero = splat(0);
    const lanes one = splat(1);
    const lanes below_cap = splat(min(p.radius, FAR_AWAY) - 1);
    lanes up = load_shorts(seeds + x);
    for (int at = x; at < p.rows * p.pitch; at += p.pitch) {
        up = pick((load_bytes(edges + at) & splat(EDGE_ABOVE)) == zero, min(up, below_cap) + one, one);
        store_shorts(leftward + at, up);
    }
    lanes down = load_shorts(seeds + p.pitch + x);
    lanes bits_below = load_bytes(edges + p.rows * p.pitch + x);
    for (int at = (p.rows - 1) * p.pitch + x; at >= 0; at -= p.pitch) {
        down = pick((bits_below & splat(EDGE_ABOVE)) == zero, min(down, below_cap) + one, one);
        bits_below = load_bytes(edges + at);
        const lanes g = min(down, load_shorts(leftward + at));
        if (p.near_radius < p.radius) store_shorts(columns + at, g);
        const lanes square = min(g, splat(p.near_radius)) * min(g, splat(p.near_radius));
        store_shorts(leftward + at, pick((load_bytes(edges + at + 1) & splat(EDGE_LEFT)) == zero, square, zero));
        store_shorts(rightward + at, pick((bits_below & splat(EDGE_LEFT)) == zero, square, zero));
    }
}

// The near method: one work item for each LANES pixels tries every k that could still win. `values` holds the
// result for each squared distance. `is_far` says, for each work item, whether a pixel is beyond the near radius.
__kernel void field_near(WORK_ITEM __global const short* leftward, __global const short* rightward,
                         __global const ushort* values, __global uchar* is_far, __global uchar* out,
                         FieldParameters p) {
    const int x = get_global_id(0) * LANES;
    if (x >= p.width) return;
    __global const short* left = leftward + get_global_id(1) * p.pitch + p.margin + x;
    __global const short* right = rightward + get_global_id(1) * p.pitch + p.margin + x;
    __global uchar* row = out + get_global_id(1) * p.out_pitch;

    lanes least = min(load_shorts(left), load_shorts(right));
    for (int k = LANES; k < p.near_radius + LANES; k += LANES)
        least = min(least, min(load_shorts(left - k), load_shorts(right + k)));
    __global uchar* flag = is_far + get_global_id(1) * p.pitch + get_global_id(0);
    const lanes limit = splat(p.near_radius * p.near_radius);
    if (!any(least < limit)) {
        *flag = 1;
        for (int i = 0; i < p.value_bytes; ++i) store_bytes(row + x * p.value_bytes + i * LANES, splat(255));
        return;
    }

    lanes best = max(max(load_shorts(left), load_shorts(right)), splat(1));
    for (int k = 1; any(splat(k * k) < best); k += 4) {
        UNROLL for (int i = k; i < k + 4; ++i) {
            best = min(best, min(load_shorts(left - i), load_shorts(right + i)) + splat(i * i));
        }
    }
    *flag = any(best == limit) ? 1 : 0;
    short squares[LANES];
    to_array(squares, best);
    if (p.value_bytes == 1) {
        UNROLL for (int i = 0; i < LANES; ++i) store_value(row, x + i, values[squares[i]], 1);
    } else {
        for (int i = 0; i < LANES; ++i) store_value(row, x + i, values[squares[i]], 2);
    }
}

HELPER int column_of(int x, int width) {
    return x < 0 ? x + width : x >= width ? x - width : x;
}

HELPER long parabola_at(__global const int* parabola, int x) {
    return (long)(x - parabola[0]) * (x - parabola[0]) + parabola[1];
}

// Keeps, as pairs of column and g^2, the parabolas that are lowest somewhere along a run. Returns how many.
HELPER int lower_envelope(__global const short* g, int start, int end, __global int* kept, FieldParameters p) {
    int count = 0;
    for (int x = max(start, -p.overlap); x < min(end, p.width + p.overlap); ++x) {
        const int distance = g[column_of(x, p.width)];
        if (distance >= min(p.radius, FAR_AWAY)) continue;
        const long height = (long)x * x + distance * distance;
        for (; count >= 2; --count) {
            __global const int* a = kept + 2 * (count - 2);
            __global const int* b = a + 2;
            const long middle = parabola_at(b, 0);
            if ((height - middle) * (b[0] - a[0]) > (middle - parabola_at(a, 0)) * (x - b[0])) break;
        }
        kept[2 * count] = x;
        kept[2 * count + 1] = distance * distance;
        ++count;
    }
    return count;
}

// The far method mends the runs that the near one could not finish. There is one work item for each row, and its time
// does not depend on the radius (Felzenszwalb and Huttenlocher's lower envelope).
__kernel void field_far(WORK_ITEM __global const uchar* edges, __global const short* columns,
                        __global const uchar* is_far, __global const uint* thresholds, __global int* envelopes,
                        __global uchar* out, FieldParameters p) {
    const int y = get_global_id(0);
    if (y >= p.rows) return;
    __global const uchar* bits = edges + y * p.pitch + p.margin;
    __global const uchar* flags = is_far + y * p.pitch;
    const int no_edge = 1 << 20;
    for (int x = 0; x < p.width;) {
        if (!flags[x / LANES]) {
            x = (x / LANES + 1) * LANES;
            continue;
        }
        int run_start = x;
        while (run_start >= -p.overlap && !(bits[column_of(run_start, p.width)] & EDGE_LEFT)) --run_start;
        if (run_start < -p.overlap) run_start = -no_edge;
        int run_end = x + 1;
        while (run_end < p.width + p.overlap && !(bits[column_of(run_end, p.width)] & EDGE_LEFT)) ++run_end;
        if (run_end == p.width + p.overlap) run_end = no_edge;
        __global int* parabola = envelopes + y * 2 * (p.width + 2 * p.overlap);
        __global const int* end =
            parabola + 2 * lower_envelope(columns + y * p.pitch + p.margin, run_start, run_end, parabola, p);
        for (; x < min(run_end, p.width); ++x) {
            if (!flags[x / LANES]) continue;
            const long along = min(x - run_start + 1, run_end - x);
            long square = along * along;
            if (parabola != end) {
                while (parabola + 2 != end && parabola_at(parabola + 2, x) <= parabola_at(parabola, x)) parabola += 2;
                square = min(square, parabola_at(parabola, x));
            }
            const int value = square < INT_MAX ? field_value((int)square, thresholds, p) : 65535;
            store_value(out + y * p.out_pitch, x, value, p.value_bytes);
        }
    }
}
