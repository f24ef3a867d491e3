// The kernels' dialect, for OpenCL devices. lib/mapbake/compute/host_dialect.hpp defines the same names in C++, so
// that each kernel is written once. Kernels give the same bytes everywhere because they keep to integers.
//
// A work item handles LANES neighbouring pixels as `lanes` of 16 bits, or WIDE_LANES of them as `wide` 32-bit numbers.
// Both counts divide 32, and no result may depend on them. Scalars are turned into vectors by `splat` only.

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)
#define VECTOR(name) PASTE(name, LANES)

#define WIDE_LANES LANES
#define HELPER static inline __attribute__((always_inline))
// Opens a kernel's parameter list.
#define WORK_ITEM
#define UNROLL _Pragma("unroll")

typedef VECTOR(short) lanes;
typedef VECTOR(short) mask;
typedef VECTOR(int) wide;

__constant short lane_numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

HELPER lanes splat(int value) {
    return (lanes)((short)value);
}

HELPER lanes lane_index(void) {
    return VECTOR(vload)(0, lane_numbers);
}

// Not `?:`, which compilers turn into vectors of single bits that Oclgrind gets wrong.
#define pick(condition, yes, no) select(no, yes, condition)

HELPER lanes magnitude(lanes value) {
    return max(value, -value);
}

// round(value * fraction / 32768)
HELPER lanes scale_by(lanes value, lanes fraction) {
    return VECTOR(convert_short)((VECTOR(convert_int)(value) * VECTOR(convert_int)(fraction) + 16384) >> 15);
}

HELPER lanes load_bytes(__global const uchar* from) {
    return VECTOR(convert_short)(VECTOR(vload)(0, from));
}

// Each lane must be from 0 to 255.
HELPER void store_bytes(__global uchar* to, lanes value) {
    VECTOR(vstore)(VECTOR(convert_uchar)(value), 0, to);
}

HELPER lanes load_shorts(__global const short* from) {
    return VECTOR(vload)(0, from);
}

HELPER void store_shorts(__global short* to, lanes value) {
    VECTOR(vstore)(value, 0, to);
}

HELPER void to_array(short* array, lanes value) {
    VECTOR(vstore)(value, 0, array);
}

HELPER lanes from_array(const short* array) {
    return VECTOR(vload)(0, array);
}

// Each lane gets from[index]. The indices must be below 16, and 16 bytes must be readable.
HELPER lanes spread_bytes(__global const uchar* from, lanes index) {
    short values[LANES];
    to_array(values, index);
    UNROLL for (int i = 0; i < LANES; ++i) values[i] = from[values[i]];
    return from_array(values);
}

// Between interleaved pixels of 3 or 4 channels, and one vector for each channel.
HELPER void load_pixels(__global const uchar* from, int channels, lanes* pixel) {
    UNROLL for (int c = 0; c < 4; ++c) {
        short values[LANES];
        UNROLL for (int i = 0; i < LANES; ++i) values[i] = c < channels ? from[i * channels + c] : 0;
        if (c < channels) pixel[c] = from_array(values);
    }
}

HELPER void store_pixels(__global uchar* to, int channels, const lanes* pixel) {
    UNROLL for (int c = 0; c < 4; ++c) {
        if (c == channels) break;
        short values[LANES];
        to_array(values, pixel[c]);
        UNROLL for (int i = 0; i < LANES; ++i) to[i * channels + c] = (uchar)values[i];
    }
}

HELPER wide splat_wide(int value) {
    return (wide)(value);
}

HELPER wide wide_index(void) {
    return VECTOR(convert_int)(lane_index());
}

HELPER wide load_ints(__global const int* from) {
    return VECTOR(vload)(0, from);
}

HELPER void store_ints(__global int* to, wide value) {
    VECTOR(vstore)(value, 0, to);
}

HELPER wide widen(const short* array) {
    return VECTOR(convert_int)(from_array(array));
}

// Each lane must be from 0 to 255.
HELPER void store_wide_bytes(__global uchar* to, wide value) {
    VECTOR(vstore)(VECTOR(convert_uchar)(value), 0, to);
}

// Each lane must fit in 16 bits.
HELPER void narrow_to_array(short* array, wide value) {
    to_array(array, VECTOR(convert_short)(value));
}

// Within 1 of the square root, rounded down.
HELPER wide rough_root(wide value) {
    return VECTOR(convert_int)(sqrt(VECTOR(convert_float)(value)));
}
