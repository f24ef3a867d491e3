#pragma once

// The kernels' dialect in C++, on Highway's vectors. kernels/dialect.cl says what each name means. Only
// host_kernels.cpp includes this, and nothing in it has external linkage, since it is compiled for several processors.

#include <hwy/highway.h>

#include <climits>
#include <cstdint>

// NOLINTBEGIN(bugprone-reserved-identifier,misc-definitions-in-headers,modernize-avoid-c-arrays): OpenCL C's names
#define __kernel HWY_INLINE
#define __global
#define HELPER HWY_INLINE
#define WORK_ITEM const WorkItem work_item,
#define get_global_id(dimension) work_item.id[dimension]
#define UNROLL _Pragma("GCC unroll 32")

HWY_BEFORE_NAMESPACE();
namespace mapbake::kernels {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using uchar = std::uint8_t;
using ushort = std::uint16_t;
using uint = std::uint32_t;

struct WorkItem {
    int id[2];
};

constexpr hn::ScalableTag<std::int16_t> short_tag;
constexpr hn::ScalableTag<std::int32_t> int_tag;
constexpr hn::Rebind<std::int16_t, hn::ScalableTag<std::int32_t>> narrow_tag;
constexpr hn::ScalableTag<std::uint8_t> all_bytes_tag;
constexpr hn::Rebind<std::uint8_t, hn::ScalableTag<std::int16_t>> byte_tag;

using lanes = decltype(hn::Zero(short_tag));
using mask = decltype(lanes() == lanes());
using wide = decltype(hn::Zero(int_tag));

constexpr int LANES = static_cast<int>(hn::MaxLanes(short_tag));
constexpr int WIDE_LANES = static_cast<int>(hn::MaxLanes(int_tag));

HELPER int min(int a, int b) {
    return a < b ? a : b;
}
HELPER int max(int a, int b) {
    return a > b ? a : b;
}
HELPER long min(long a, long b) {
    return a < b ? a : b;
}
HELPER float min(float a, float b) {
    return a < b ? a : b;
}
HELPER float sqrt(float value) {
    return __builtin_sqrtf(value);
}

HELPER lanes min(lanes a, lanes b) {
    return hn::Min(a, b);
}
HELPER lanes max(lanes a, lanes b) {
    return hn::Max(a, b);
}
HELPER lanes operator<<(lanes value, int bits) {
    return hn::ShiftLeftSame(value, bits);
}
HELPER lanes operator>>(lanes value, int bits) {
    return hn::ShiftRightSame(value, bits);
}
HELPER mask operator&(mask a, mask b) {
    return hn::And(a, b);
}
HELPER mask operator|(mask a, mask b) {
    return hn::Or(a, b);
}
HELPER mask operator~(mask a) {
    return hn::Not(a);
}
HELPER bool any(mask condition) {
    return !hn::AllFalse(short_tag, condition);
}
template <class Mask, class Vector>
HELPER Vector pick(Mask condition, Vector yes, Vector no) {
    return hn::IfThenElse(condition, yes, no);
}

HELPER lanes splat(int value) {
    return hn::Set(short_tag, static_cast<std::int16_t>(value));
}
HELPER lanes lane_index() {
    return hn::Iota(short_tag, 0);
}
HELPER lanes magnitude(lanes value) {
    return hn::Abs(value);
}
HELPER lanes scale_by(lanes value, lanes fraction) {
    return hn::MulFixedPoint15(value, fraction);
}

HELPER lanes load_bytes(const uchar* from) {
    return hn::PromoteTo(short_tag, hn::LoadU(byte_tag, from));
}
HELPER auto to_bytes(lanes value) {
    return hn::DemoteTo(byte_tag, value);
}
HELPER void store_bytes(uchar* to, lanes value) {
    hn::StoreU(to_bytes(value), byte_tag, to);
}
HELPER lanes load_shorts(const short* from) {
    return hn::LoadU(short_tag, from);
}
HELPER void store_shorts(short* to, lanes value) {
    hn::StoreU(value, short_tag, to);
}
HELPER void to_array(short* array, lanes value) {
    store_shorts(array, value);
}
HELPER lanes from_array(const short* array) {
    return load_shorts(array);
}

HELPER lanes spread_bytes(const uchar* from, lanes index) {
    // An index byte with its top bit set gives 0, which clears the high half of each lane.
    const auto indices = hn::BitCast(all_bytes_tag, index | splat(INT16_MIN));
    return hn::BitCast(short_tag, hn::TableLookupBytesOr0(hn::LoadDup128(all_bytes_tag, from), indices));
}

HELPER void load_pixels(const uchar* from, int channels, lanes* pixel) {
    decltype(hn::Zero(byte_tag)) bytes[4];
    if (channels == 3) {
        hn::LoadInterleaved3(byte_tag, from, bytes[0], bytes[1], bytes[2]);
    } else {
        hn::LoadInterleaved4(byte_tag, from, bytes[0], bytes[1], bytes[2], bytes[3]);
    }
    for (int c = 0; c < channels; ++c) pixel[c] = hn::PromoteTo(short_tag, bytes[c]);
}
HELPER void store_pixels(uchar* to, int channels, const lanes* pixel) {
    if (channels == 3) {
        hn::StoreInterleaved3(to_bytes(pixel[0]), to_bytes(pixel[1]), to_bytes(pixel[2]), byte_tag, to);
    } else {
        hn::StoreInterleaved4(to_bytes(pixel[0]), to_bytes(pixel[1]), to_bytes(pixel[2]), to_bytes(pixel[3]), byte_tag,
                              to);
    }
}

HELPER wide min(wide a, wide b) {
    return hn::Min(a, b);
}
HELPER wide max(wide a, wide b) {
    return hn::Max(a, b);
}
HELPER wide operator>>(wide value, int bits) {
    return hn::ShiftRightSame(value, bits);
}
HELPER wide splat_wide(int value) {
    return hn::Set(int_tag, value);
}
HELPER wide wide_index() {
    return hn::Iota(int_tag, 0);
}
HELPER wide load_ints(const int* from) {
    return hn::LoadU(int_tag, from);
}
HELPER void store_ints(int* to, wide value) {
    hn::StoreU(value, int_tag, to);
}
HELPER wide widen(const short* array) {
    return hn::PromoteTo(int_tag, hn::LoadU(narrow_tag, array));
}
HELPER void store_wide_bytes(uchar* to, wide value) {
    constexpr hn::Rebind<std::uint8_t, hn::ScalableTag<std::int32_t>> few_bytes_tag;
    hn::StoreU(hn::DemoteTo(few_bytes_tag, value), few_bytes_tag, to);
}
HELPER void narrow_to_array(short* array, wide value) {
    hn::StoreU(hn::DemoteTo(narrow_tag, value), narrow_tag, array);
}
HELPER wide rough_root(wide value) {
    return hn::ConvertTo(int_tag, hn::Sqrt(hn::ConvertTo(hn::ScalableTag<float>(), value)));
}

}  // namespace
}  // namespace mapbake::kernels
HWY_AFTER_NAMESPACE();
// NOLINTEND(bugprone-reserved-identifier,misc-definitions-in-headers,modernize-avoid-c-arrays)
