// Exact distance fields. With g(x) the distance to another label within column x, a pixel's squared distance is the
// least g(x + k)^2 + k^2 along its row, or the square of its distance to the end of its run. Only edge bits are read,
// so labels may have any width.

// One work item for each LANES columns of a strip. For each strip, `seeds` has a row of how far above it the nearest
// edge lies, and a row of how far below. `columns` gets g. `leftward` and `rightward` get g^2 up to the near radius,
// or 0 where a search in that direction has just stepped into another label. `least` gets the strip's least of those.
__kernel void field_columns(WORK_ITEM __global const short* edges, __global const short* seeds, __global short* columns,
                            __global short* leftward, __global short* rightward, __global short* least,
                            FieldParameters p) {
    const int x = get_global_id(0) * LANES;
    const int strip = get_global_id(1);
    if (x >= p.pitch) return;
    const int own = 2 * (p.first_strip + strip) * p.pitch + x;
    const lanes zero = splat(0);
    const lanes one = splat(1);
    const lanes below_cap = splat(min(p.radius, FAR_AWAY) - 1);
    const lanes edges_above = load_shorts(edges + own);
    const lanes edges_left = load_shorts(edges + own + p.pitch);
    const lanes edges_right = load_shorts(edges + own + p.pitch + 1);

    lanes up[STRIP];
    lanes distance = load_shorts(seeds + own);
    UNROLL for (int row = 0; row < STRIP; ++row) {
        distance = pick((edges_above & splat(1 << row)) == zero, min(distance, below_cap), zero) + one;
        up[row] = distance;
    }

    lanes smallest = splat(FAR_AWAY);
    distance = load_shorts(seeds + own + p.pitch);
    UNROLL for (int row = STRIP - 1; row >= 0; --row) {
        const int at = (strip * STRIP + row) * p.pitch + x;
        const lanes bit = splat(1 << row);
        distance = min(distance, below_cap) + one;
        const lanes g = min(distance, up[row]);
        distance = pick((edges_above & bit) == zero, distance, zero);
        if (p.near_radius < p.radius) store_shorts(columns + at, g);
        const lanes square = min(g, splat(p.near_radius)) * min(g, splat(p.near_radius));
        store_shorts(leftward + at, pick((edges_right & bit) == zero, square, zero));
        store_shorts(rightward + at, pick((edges_left & bit) == zero, square, zero));
        smallest = min(smallest, square);
    }
    store_shorts(least + strip * p.pitch + x, pick((edges_left | edges_right) == zero, smallest, zero));
}

// round(255 d / radius), from squares up to the near radius. That is faster than a table.
HELPER wide byte_values(wide squares, FieldParameters p) {
    const wide below =
        (rough_root(squares * splat_wide(p.root_scale * p.root_scale)) * splat_wide(p.value_scale)) >> 22;
    // The root is rough, so squares settle whether 255 d reaches (below + 1/2) radius.
    const wide is_odd = splat_wide(p.radius & 1);
    const wide half_way = min(below * splat_wide(p.radius) + splat_wide(p.radius / 2), splat_wide(FAR_AWAY));
    const wide excess = squares * splat_wide(255 * 255) - half_way * (half_way + is_odd) - is_odd;
    return below + splat_wide(1) + (excess >> 31);
}

// `values` holds the 16-bit result for each squared distance.
HELPER void store_near_values(__global uchar* row, lanes squares, __global const ushort* values, FieldParameters p) {
    short each[LANES];
    to_array(each, squares);
    if (p.value_bytes == 2) {
        for (int i = 0; i < LANES; ++i) store_value(row, i, values[each[i]], 2);
        return;
    }
    UNROLL for (int i = 0; i < LANES; i += WIDE_LANES) store_wide_bytes(row + i, byte_values(widen(each + i), p));
}

// The near method: one work item for each LANES columns of NEAR_ROWS rows tries every k that could still win. Those
// rows need nearly the same k, and share the cost of finding when to stop. `is_far` says, for each work item, whether a
// pixel is beyond the near radius.
__kernel void field_near(WORK_ITEM __global const short* leftward, __global const short* rightward,
                         __global const short* least, __global const ushort* values, __global uchar* is_far,
                         __global uchar* out, FieldParameters p) {
    const int x = get_global_id(0) * LANES;
    const int y = get_global_id(1) * NEAR_ROWS;
    if (x >= p.width) return;
    __global uchar* flag = is_far + get_global_id(1) * p.pitch + get_global_id(0);
    __global uchar* rows = out + y * p.out_pitch + x * p.value_bytes;
    const lanes limit = splat(p.near_radius * p.near_radius);

    __global const short* around = least + y / STRIP * p.pitch + p.margin + x;
    lanes nearest = load_shorts(around);
    for (int k = LANES; k < p.near_radius + LANES; k += LANES)
        nearest = min(nearest, min(load_shorts(around - k), load_shorts(around + k)));
    if (!any(nearest < limit)) {
        *flag = 1;
        for (int i = 0; i < p.value_bytes; ++i) {
            UNROLL for (int row = 0; row < NEAR_ROWS; ++row)
                store_bytes(rows + row * p.out_pitch + i * LANES, splat(255));
        }
        return;
    }

    __global const short* left = leftward + y * p.pitch + p.margin + x;
    __global const short* right = rightward + y * p.pitch + p.margin + x;
    lanes best[NEAR_ROWS];
    lanes worst = splat(0);
    UNROLL for (int row = 0; row < NEAR_ROWS; ++row) {
        best[row] = max(max(load_shorts(left + row * p.pitch), load_shorts(right + row * p.pitch)), splat(1));
        worst = max(worst, best[row]);
    }
    for (int k = 1; any(splat(k * k) < worst); k += 4) {
        worst = splat(0);
        UNROLL for (int row = 0; row < NEAR_ROWS; ++row) {
            UNROLL for (int i = 0; i < 4; ++i) {
                const lanes either =
                    min(load_shorts(left + row * p.pitch - k - i), load_shorts(right + row * p.pitch + k + i));
                best[row] = min(best[row], either + splat((k + i) * (k + i)));
            }
            worst = max(worst, best[row]);
        }
    }
    *flag = any(worst == limit) ? 1 : 0;
    UNROLL for (int row = 0; row < NEAR_ROWS; ++row) store_near_values(rows + row * p.out_pitch, best[row], values, p);
}

HELPER int column_of(int x, int width) {
    return x < 0 ? x + width : x >= width ? x - width : x;
}

// The squared distance from column x to a place is x^2 - 2 x `column` + `height`.
typedef struct {
    int column;
    uint height;
} Parabola;

HELPER long parabola_at(Parabola parabola, int x) {
    return parabola.height + (long)x * (x - 2 * parabola.column);
}

// Keeps the parabolas that are lowest somewhere along a run, and returns how many they are.
HELPER int lower_envelope(__global const short* g, int start, int end, __global Parabola* kept, FieldParameters p) {
    int count = 0;
    for (int x = max(start, -p.overlap); x < min(end, p.width + p.overlap); ++x) {
        const int distance = g[column_of(x, p.width)];
        if (distance >= min(p.radius, FAR_AWAY)) continue;
        const Parabola next = {x, (uint)x * x + distance * distance};
        for (; count >= 2; --count) {
            const Parabola a = kept[count - 2];
            const Parabola b = kept[count - 1];
            if (((long)next.height - b.height) * (b.column - a.column) > ((long)b.height - a.height) * (x - b.column))
                break;
        }
        kept[count++] = next;
    }
    return count;
}

// A value, and the squared distances that give it.
typedef struct {
    int value;
    uint least;
    uint count;
} Level;

// Neighbours often have the same value, which saves a root.
HELPER Level level_of(int square, Level last, __global const uint* thresholds, FieldParameters p) {
    if ((uint)square - last.least < last.count) return last;
    const int value = field_value(square, thresholds, p);
    const Level level = {value, thresholds[value], thresholds[value + 1] - thresholds[value]};
    return level;
}

// The far method mends the runs that the near one could not finish. There is one work item for each row, and its time
// does not depend on the radius (Felzenszwalb and Huttenlocher's lower envelope).
__kernel void field_far(WORK_ITEM __global const short* edges, __global const short* columns,
                        __global const uchar* is_far, __global const uint* thresholds, __global Parabola* envelopes,
                        __global uchar* out, FieldParameters p) {
    const int y = get_global_id(0);
    if (y >= p.rows) return;
    __global const short* edges_left = edges + (2 * (p.first_strip + y / STRIP) + EDGE_LEFT) * p.pitch + p.margin;
    const int bit = 1 << y % STRIP;
    __global const uchar* flags = is_far + y / NEAR_ROWS * p.pitch;
    __global uchar* row = out + y * p.out_pitch;
    const int no_edge = 1 << 20;
    Level level = {0, 0, 0};
    for (int x = 0; x < p.width;) {
        if (!flags[x / LANES]) {
            x = (x / LANES + 1) * LANES;
            continue;
        }
        int run_start = x;
        while (run_start >= -p.overlap && !(edges_left[column_of(run_start, p.width)] & bit)) --run_start;
        if (run_start < -p.overlap) run_start = -no_edge;
        int run_end = x + 1;
        while (run_end < p.width + p.overlap && !(edges_left[column_of(run_end, p.width)] & bit)) ++run_end;
        if (run_end == p.width + p.overlap) run_end = no_edge;

        __global Parabola* next = envelopes + y * (p.width + 2 * p.overlap);
        __global const Parabola* end =
            next + lower_envelope(columns + y * p.pitch + p.margin, run_start, run_end, next, p);
        Parabola lowest = {0, UINT_MAX};
        if (next != end) lowest = *next++;
        while (x < min(run_end, p.width)) {
            const int stop = min((x / LANES + 1) * LANES, min(run_end, p.width));
            if (!flags[x / LANES]) x = stop;
            for (; x < stop; ++x) {
                long square = parabola_at(lowest, x);
                while (next != end && parabola_at(*next, x) <= square) {
                    lowest = *next++;
                    square = parabola_at(lowest, x);
                }
                const long along = min(x - run_start + 1, run_end - x);
                level = level_of((int)min(min(square, along * along), (long)INT_MAX), level, thresholds, p);
                store_value(row, x, level.value, p.value_bytes);
            }
        }
    }
}
