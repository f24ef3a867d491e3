// Edge-directed enlargement.
//
// Where two colours meet, the true outline passes through the middle of each step of the staircase. So each grid
// corner is classed by its four pixels: an edge runs straight through it, or it is a step that cuts a pixel's corner.
// Each pixel edge then looks along its straight run for the steps at both ends, and leans by half a pixel at a step,
// fading to nothing at the run's middle. An output pixel takes as much of a neighbour as a leaning edge covers of it.
// Within a source pixel, colour follows the gentler of the slopes to its two neighbours, which keeps gradients and
// anti-aliased lines smooth and leaves hard edges hard.
//
// Every plane has UPSCALE_MARGIN columns to the left of the picture. The corner (x, y) is at the top left of pixel
// (x, y), among the pixels   a b
//                            c d

enum { CUT_A = 1, CUT_B = 2, CUT_C = 4, CUT_D = 8, ALONG_X = 16, ALONG_Y = 32 };

// Leans are in 128ths of a pixel, towards the bottom or the right, and are stored with this added.
enum { LEVEL = 128 };

// One work item for each LANES pixels, margins included: interleaved pixels to one plane for each channel.
__kernel void upscale_split(WORK_ITEM __global const uchar* pixels, __global uchar* planes, UpscaleParameters p) {
    const int x = get_global_id(0) * LANES;
    if (x >= p.pitch) return;
    const int at = get_global_id(1) * p.pitch + x;
    lanes pixel[4];
    if (p.channels == 3) {
        load_pixels(pixels + 3 * at, 3, pixel);
    } else {
        load_pixels(pixels + 4 * at, 4, pixel);
        store_bytes(planes + 3 * p.plane_size + at, pixel[3]);
        // Whatever colour hides under full transparency is no edge.
        UNROLL for (int c = 0; c < 3; ++c) pixel[c] =
            pick((pixel[3] | splat(p.keeps_ids)) == splat(0), splat(0), pixel[c]);
    }
    UNROLL for (int c = 0; c < 3; ++c) store_bytes(planes + c * p.plane_size + at, pixel[c]);
}

// Two ids are either the same or wholly different.
HELPER lanes contrast(__global const uchar* a, __global const uchar* b, int channels, UpscaleParameters p) {
    lanes sum = splat(0);
    UNROLL for (int c = 0; c < channels; ++c) sum =
        sum + magnitude(load_bytes(a + c * p.plane_size) - load_bytes(b + c * p.plane_size));
    return p.keeps_ids ? min(sum, splat(1)) * splat(255) : sum;
}

// Whether the contrast `strong` makes an edge beside the contrast `weak`.
HELPER mask outweighs(lanes strong, lanes weak) {
    return strong > weak * splat(3) + splat(12);
}

// How much the pixel at `own` stands out from the eight that flank a corner's four.
HELPER lanes rarity(__global const uchar* d, __global const uchar* own, int channels, UpscaleParameters p) {
    lanes sum = splat(0);
    for (int i = -1; i <= 0; ++i) {
        sum = sum + contrast(own, d - 2 * p.pitch + i, channels, p) + contrast(own, d + p.pitch + i, channels, p) +
              contrast(own, d + i * p.pitch - 2, channels, p) + contrast(own, d + i * p.pitch + 1, channels, p);
    }
    return sum;
}

HELPER lanes classify_corners(__global const uchar* d, int channels, UpscaleParameters p) {
    __global const uchar* a = d - p.pitch - 1;
    __global const uchar* b = d - p.pitch;
    __global const uchar* c = d - 1;
    const lanes zero = splat(0);
    const lanes ab = contrast(a, b, channels, p);
    const lanes cd = contrast(c, d, channels, p);
    const lanes ac = contrast(a, c, channels, p);
    const lanes bd = contrast(b, d, channels, p);
    if (!any(outweighs(max(max(ab, cd), max(ac, bd)), zero))) return zero;
    const lanes bc = contrast(b, c, channels, p);
    const lanes ad = contrast(a, d, channels, p);
    lanes rising =
        pick(outweighs(min(ab, ac), bc), splat(CUT_A), zero) | pick(outweighs(min(bd, cd), bc), splat(CUT_D), zero);
    lanes falling =
        pick(outweighs(min(ab, bd), ad), splat(CUT_B), zero) | pick(outweighs(min(ac, cd), ad), splat(CUT_C), zero);
    const mask is_crossing = (rising != zero) & (falling != zero);
    if (any(is_crossing)) {
        // Only one diagonal can be joined. The rarer colour is a thin line, and the other its background.
        const lanes lead = rarity(d, b, channels, p) - rarity(d, a, channels, p);
        rising = pick(is_crossing & (lead < splat(1)), zero, rising);
        falling = pick(is_crossing & (lead > splat(-1)), zero, falling);
    }
    return rising | falling | pick(outweighs(min(ac, bd), max(ab, cd)), splat(ALONG_X), zero) |
           pick(outweighs(min(ab, cd), max(ac, bd)), splat(ALONG_Y), zero);
}

// One work item for each LANES corners, from the fourth row on: a corner reads up to two rows and a pixel back.
__kernel void upscale_corners(WORK_ITEM __global const uchar* planes, __global uchar* corners, UpscaleParameters p) {
    const int x = get_global_id(0) * LANES;
    if (x >= p.pitch) return;
    const int at = (get_global_id(1) + 3) * p.pitch + x;
    store_bytes(corners + at,
                p.channels == 3 ? classify_corners(planes + at, 3, p) : classify_corners(planes + at, 4, p));
}

HELPER mask is_long_arm(__global const uchar* corner, int step, int straight) {
    return (load_bytes(corner + step) & load_bytes(corner + 2 * step) & splat(straight)) != splat(0);
}

// One work item for each LANES corners, from the sixth row on. Two arms of three pixels make a real corner, not a step.
__kernel void upscale_steps(WORK_ITEM __global const uchar* corners, __global uchar* steps, UpscaleParameters p) {
    const int x = get_global_id(0) * LANES;
    if (x >= p.pitch) return;
    const int at = (get_global_id(1) + 5) * p.pitch + x;
    lanes corner = load_bytes(corners + at);
    if (any(corner != splat(0))) {
        const mask across = is_long_arm(corners + at, -1, ALONG_X) | is_long_arm(corners + at, 1, ALONG_X);
        const mask down = is_long_arm(corners + at, -p.pitch, ALONG_Y) | is_long_arm(corners + at, p.pitch, ALONG_Y);
        corner = pick(across & down, corner & splat(ALONG_X | ALONG_Y), corner);
    }
    store_bytes(steps + at, corner);
}

// Walks from `corner` while the edge runs straight. Gives how far that is, and 1, -1 or 0 for the step at its end.
HELPER lanes follow_edge(__global const uchar* corner, int step, int straight, int cut_forward, int cut_back,
                         lanes* sign) {
    const lanes zero = splat(0);
    lanes distance = zero;
    lanes last = load_bytes(corner);
    for (int i = 1; i <= EDGE_SEARCH; ++i) {
        const mask goes_on = (last & splat(straight)) != zero;
        if (!any(goes_on)) break;
        distance = pick(goes_on, splat(i), distance);
        last = pick(goes_on, load_bytes(corner + i * step), last);
    }
    *sign =
        pick((last & splat(cut_forward)) != zero, splat(1), pick((last & splat(cut_back)) != zero, splat(-1), zero));
    return distance;
}

// Stores the lean at the start, middle and end of the edges that begin at `corner` and run towards `corner + step`.
HELPER void store_leans(__global uchar* leans, __global const uchar* corner, int step, int straight, int start_back,
                        int end_forward, __global const uchar* reciprocals, UpscaleParameters p) {
    const lanes zero = splat(0);
    lanes start_sign;
    lanes end_sign;
    const lanes before = follow_edge(corner, -step, straight, CUT_D, start_back, &start_sign);
    const lanes after = follow_edge(corner + step, step, straight, end_forward, CUT_A, &end_sign);
    const lanes length = min(before + after + splat(1), splat(EDGE_SEARCH + 1));
    const lanes per_half_pixel = spread_bytes(reciprocals, length);
    UNROLL for (int i = 0; i < 3; ++i) {
        const lanes from_start = max(length - before - before - splat(i), zero) * per_half_pixel;
        const lanes from_end = max(length - after - after - splat(2 - i), zero) * per_half_pixel;
        const lanes lean = start_sign * ((from_start + splat(1)) >> 1) + end_sign * ((from_end + splat(1)) >> 1);
        store_bytes(leans + i * p.plane_size, lean + splat(LEVEL));
    }
}

// One work item for each LANES pixels, from the row after the halo. Gives three planes for the edges above the
// pixels, and three for those to their left. `reciprocals[n]` is 128 / n.
__kernel void upscale_leans(WORK_ITEM __global const uchar* steps, __global const uchar* reciprocals,
                            __global uchar* leans, UpscaleParameters p) {
    const int x = get_global_id(0) * LANES;
    if (x > p.width) return;
    const int at = (get_global_id(1) + UPSCALE_HALO) * p.pitch + UPSCALE_MARGIN + x;
    if (!any((load_bytes(steps + at) | load_bytes(steps + at + 1) | load_bytes(steps + at + p.pitch)) != splat(0))) {
        UNROLL for (int i = 0; i < 6; ++i) store_bytes(leans + i * p.plane_size + at, splat(LEVEL));
        return;
    }
    store_leans(leans + at, steps + at, 1, ALONG_X, CUT_B, CUT_C, reciprocals, p);
    store_leans(leans + 3 * p.plane_size + at, steps + at, p.pitch, ALONG_Y, CUT_C, CUT_B, reciprocals, p);
}

typedef struct {
    lanes start;
    lanes middle;
    lanes end;
} Lean;

HELPER Lean lean_at(__global const uchar* leans, lanes source, int plane_size) {
    const Lean lean = {spread_bytes(leans, source) - splat(LEVEL),
                       spread_bytes(leans + plane_size, source) - splat(LEVEL),
                       spread_bytes(leans + 2 * plane_size, source) - splat(LEVEL)};
    return lean;
}

// `offset` is from the middle of the edge, in 32768ths of half a pixel. The result is in 128ths of an output pixel.
HELPER lanes lean_depth(Lean lean, lanes offset, int scale) {
    const lanes towards = pick(offset < splat(0), lean.start, lean.end);
    return lean.middle * splat(scale) + scale_by((towards - lean.middle) * splat(scale), magnitude(offset));
}

// The gentler of the two slopes, or none where the pixel is not between its neighbours.
HELPER lanes limited_slope(lanes before, lanes here, lanes after) {
    const lanes a = here - before;
    const lanes b = after - here;
    return max(min(a, b), splat(0)) + min(max(a, b), splat(0));
}

// The share of colour, in 128ths, that a neighbour of another opacity brings when it covers `cover`.
HELPER lanes share_of_color(lanes cover, lanes own_alpha, lanes other_alpha) {
    short covers[LANES];
    short own[LANES];
    short other[LANES];
    to_array(covers, cover);
    to_array(own, own_alpha);
    to_array(other, other_alpha);
    for (int i = 0; i < LANES; ++i) {
        const int brought = covers[i] * other[i];
        const int total = brought + (128 - covers[i]) * own[i];
        covers[i] = (short)(total == 0 ? 0 : (128 * brought + total / 2) / total);
    }
    return from_array(covers);
}

enum { TOP, BOTTOM, LEFT, RIGHT };

HELPER void enlarge(__global const uchar* planes, __global const uchar* leans, __global uchar* out, lanes source,
                    lanes column, int channels, UpscaleParameters p) {
    const lanes zero = splat(0);
    lanes own[4];
    lanes beside[4][4];
    lanes changes = zero;
    UNROLL for (int c = 0; c < channels; ++c) {
        __global const uchar* plane = planes + c * p.plane_size;
        own[c] = spread_bytes(plane, source);
        beside[TOP][c] = spread_bytes(plane - p.pitch, source);
        beside[BOTTOM][c] = spread_bytes(plane + p.pitch, source);
        beside[LEFT][c] = spread_bytes(plane - 1, source);
        beside[RIGHT][c] = spread_bytes(plane + 1, source);
        UNROLL for (int side = 0; side < 4; ++side) changes = changes | (own[c] ^ beside[side][c]);
    }
    if (!any(changes != zero)) {
        for (int row = 0; row < p.scale; ++row) store_pixels(out + row * p.out_pitch, channels, own);
        return;
    }

    const int half_step = 32767 / p.scale;
    const lanes across = (column + column + splat(1 - p.scale)) * splat(half_step);
    lanes middle[4];
    lanes slope_down[4];
    UNROLL for (int c = 0; c < channels; ++c) {
        lanes gain = splat(p.keeps_ids ? 0 : 2);
        if (channels == 4 && c < 3) {
            const lanes faintest = min(min(beside[TOP][3], beside[BOTTOM][3]), min(beside[LEFT][3], beside[RIGHT][3]));
            gain = pick(faintest > zero, gain, zero);
        }
        // Four times the colour, so that the two slopes are rounded together.
        middle[c] = (own[c] << 2) + splat(2) +
                    scale_by(limited_slope(beside[LEFT][c], own[c], beside[RIGHT][c]) * gain, across);
        slope_down[c] = limited_slope(beside[TOP][c], own[c], beside[BOTTOM][c]) * gain;
    }
    lanes depth[4];
    depth[TOP] = lean_depth(lean_at(leans, source, p.plane_size), across, p.scale);
    depth[BOTTOM] = zero - lean_depth(lean_at(leans + p.pitch, source, p.plane_size), across, p.scale);
    const Lean left = lean_at(leans + 3 * p.plane_size, source, p.plane_size);
    const Lean right = lean_at(leans + 3 * p.plane_size + 1, source, p.plane_size);

    for (int row = 0; row < p.scale; ++row) {
        const lanes down = splat((2 * row + 1 - p.scale) * half_step);
        depth[LEFT] = lean_depth(left, down, p.scale);
        depth[RIGHT] = zero - lean_depth(right, down, p.scale);
        const lanes inset[4] = {splat(row), splat(p.scale - 1 - row), column, splat(p.scale - 1) - column};
        lanes cover = zero;
        lanes other[4];
        UNROLL for (int c = 0; c < channels; ++c) other[c] = own[c];
        UNROLL for (int side = 0; side < 4; ++side) {
            // Edges that lean in from both sides would pinch a thin line off, so each goes only half as far.
            const lanes covered = pick(depth[side ^ 1] > zero, depth[side] >> 1, depth[side]) - (inset[side] << 7);
            UNROLL for (int c = 0; c < channels; ++c) other[c] = pick(covered > cover, beside[side][c], other[c]);
            cover = max(cover, covered);
        }
        cover = p.keeps_ids ? pick(cover > splat(64), splat(128), zero) : min(cover, splat(128));
        const lanes color_cover = channels == 4 && any((cover > zero) & (own[3] != other[3])) && !p.keeps_ids
                                      ? share_of_color(cover, own[3], other[3])
                                      : cover;
        lanes pixel[4];
        UNROLL for (int c = 0; c < channels; ++c) {
            const lanes base = (middle[c] + scale_by(slope_down[c], down)) >> 2;
            pixel[c] = base + scale_by((other[c] - base) << 1, (c == 3 ? cover : color_cover) << 7);
        }
        store_pixels(out + row * p.out_pitch, channels, pixel);
    }
}

// One work item for each LANES output columns of one source row.
__kernel void upscale_fill(WORK_ITEM __global const uchar* planes, __global const uchar* leans, __global uchar* out,
                           UpscaleParameters p) {
    const int x = get_global_id(0) * LANES;
    const int y = get_global_id(1);
    if (x >= p.width * p.scale) return;
    const int first = x / p.scale;
    const lanes position = lane_index() + splat(x - first * p.scale);
    const lanes source = (position * splat((511 + p.scale) / p.scale)) >> 9;  // position / scale
    const lanes column = position - source * splat(p.scale);
    const int at = (p.first_row + y) * p.pitch + UPSCALE_MARGIN + first;
    __global uchar* rows = out + y * p.scale * p.out_pitch + x * p.channels;
    if (p.channels == 3) {
        enlarge(planes + at, leans + at, rows, source, column, 3, p);
    } else {
        enlarge(planes + at, leans + at, rows, source, column, 4, p);
    }
}
