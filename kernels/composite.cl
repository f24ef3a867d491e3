// The political map from distance fields. Distances here are in 64ths of a pixel.

enum { PIXEL = 64 };

typedef struct {
    lanes surface;
    lanes region;
    lanes province;
} Labels;

// Which kind of border, if any, lies between two pixels: `class_of` in model/border_class.hpp, for many at once.
typedef struct {
    mask shore;
    mask country;
    mask province;
} Contact;

HELPER Labels labels_at(__global const uchar* planes, __global const short* labels, int at, int plane_size) {
    const Labels found = {load_bytes(planes + 3 * plane_size + at), load_shorts(labels + at),
                          load_shorts(labels + plane_size + at)};
    return found;
}

HELPER Contact contact_of(Labels a, Labels b) {
    const lanes water = splat(SURFACE_WATER);
    const mask shore = ((a.surface ^ b.surface) & water) == water;
    const Contact contact = {shore, ~shore & (a.region != b.region), ~shore & (a.province != b.province)};
    return contact;
}

HELPER lanes field_at(__global const uchar* field, int at, FieldScale scale) {
    lanes value;
    if (scale.value_bytes == 1) {
        value = load_bytes(field + at) << 7;
    } else {
        const lanes swapped = load_shorts((__global const short*)field + at);
        value = ((swapped & splat(255)) << 7) | ((swapped >> 9) & splat(127));
    }
    return scale_by(min(value, splat(scale.limit)) << scale.shift, splat(scale.factor));
}

// A field holds distances between pixel centres, which show the staircase. Their local mean does so less.
HELPER lanes smoothed_distance(__global const uchar* field, int at, int pitch, FieldScale scale) {
    lanes sum = splat(0);
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            sum = sum + (min(field_at(field, at + dy * pitch + dx, scale), splat(60 * PIXEL)) << 3 >>
                         (1 + dx * dx + dy * dy + 1));
        }
    }
    return max((sum >> 3) - splat(scale.excess), splat(PIXEL));
}

// Next to a border the field says only "one pixel". The share of the neighbours that lie beyond it, in sixteenths,
// places the border to a fraction of a pixel. No pixel is wholly given up, so tiny provinces keep their colour.
HELPER lanes distance_from_share(lanes share) {
    return pick(share == splat(0), splat(FAR_AWAY), max(splat(PIXEL) - share * splat(PIXEL / 8), splat(PIXEL / 4)));
}

// The region field lacks the country borders that painting makes between wastelands. There the field is too
// far, and `square`, the squared offset to the nearest pixel beyond the border, stands in.
HELPER lanes distance_to_country(lanes to_region, lanes square) {
    lanes eighths = splat(0);
    for (int bit = 128; bit > 0; bit >>= 1) {
        const lanes next = min(eighths + splat(bit), splat(181));  // the last whose square has 15 bits
        eighths = pick(next * next > (square << 6), eighths, next);
    }
    const lanes own = max((eighths << 3) - splat(PIXEL / 2), splat(PIXEL));
    return pick(to_region > own + splat(PIXEL), own, to_region);
}

// One work item for each LANES pixels. `planes` holds red, green, blue, surface bits and any overlay; `labels` holds
// regions and province ids. The fields have the same pitch, and one row of halo.
__kernel void composite(WORK_ITEM __global const uchar* planes, __global const short* labels,
                        __global const uchar* region_field, __global const uchar* province_field, __global uchar* out,
                        CompositeParameters p) {
    const int x = get_global_id(0) * LANES;
    const int y = get_global_id(1);
    if (x >= p.width) return;
    const int at = (y + p.halo) * p.pitch + p.margin + x;
    const int field = (y + 1) * p.pitch + p.margin + x;
    const lanes zero = splat(0);
    const lanes far = splat(FAR_AWAY);
    const Labels here = labels_at(planes, labels, at, p.plane_size);
    const mask is_water = (here.surface & splat(SURFACE_WATER)) != zero;
    Distances to = {max(field_at(region_field, field, p.region_scale) - splat(p.region_scale.excess), zero), far, far,
                    far, (here.surface & splat(SURFACE_LAKE)) != zero};

    lanes changes = zero;
    UNROLL for (int i = 0; i < 9; ++i) {
        changes =
            changes | (here.province ^ load_shorts(labels + p.plane_size + at + (i / 3 - 1) * p.pitch + i % 3 - 1));
    }
    if (any(changes != zero) || any(to.region < splat(PIXEL))) {
        lanes shore = zero;
        lanes country = zero;
        lanes province = zero;
        lanes surfaces = here.surface;
        UNROLL for (int i = 0; i < 9; ++i) {
            if (i == 4) continue;
            const Labels other = labels_at(planes, labels, at + (i / 3 - 1) * p.pitch + i % 3 - 1, p.plane_size);
            const Contact contact = contact_of(here, other);
            const lanes weight = splat(1 + i % 2);
            shore = pick(contact.shore, shore + weight, shore);
            country = pick(contact.country, country + weight, country);
            province = pick(contact.province, province + weight, province);
            surfaces = surfaces | other.surface;
        }
        to.shore = distance_from_share(shore);
        to.country = distance_from_share(country);
        to.province = distance_from_share(province);
        to.is_lake_shore = to.is_lake_shore | (~is_water & ((surfaces & splat(SURFACE_LAKE)) != zero));
        // A shore line lies on the water, and takes only a little from the land's last pixel.
        to.shore = pick(is_water | (shore == zero), to.shore, zero - to.shore);
    }

    // Wider lines take their distance from the fields, wherever their kind of border is within reach.
    const int reach = max(max(p.country_reach, p.province_reach), p.shore_reach);
    if (reach > 0) {
        const lanes to_region = smoothed_distance(region_field, field, p.pitch, p.region_scale);
        const lanes to_province =
            p.province_reach > 0 ? smoothed_distance(province_field, field, p.pitch, p.province_scale) : far;
        const mask is_wasteland = (here.surface & splat(p.country_reach > 0 ? SURFACE_WASTELAND : 0)) != zero;
        const int last = any(is_wasteland | (min(to_region, to_province) < splat(p.halo * PIXEL))) ? p.halo : 0;
        const lanes no_square = splat(p.country_reach + 1);
        lanes country_square = no_square;
        for (int dy = -last; dy <= last; ++dy) {
            for (int dx = -last; dx <= last; ++dx) {
                const int square = dx * dx + dy * dy;
                if (square > reach) continue;
                const Contact contact =
                    contact_of(here, labels_at(planes, labels, at + dy * p.pitch + dx, p.plane_size));
                country_square = pick(contact.country, min(country_square, splat(square)), country_square);
                if (square <= p.province_reach)
                    to.province = pick(contact.province, min(to.province, to_province), to.province);
                if (square <= p.shore_reach)
                    to.shore = pick(contact.shore & is_water, min(to.shore, to_region), to.shore);
            }
        }
        const mask has_country = country_square < no_square;
        if (any(has_country))
            to.country = pick(has_country, min(to.country, distance_to_country(to_region, country_square)), to.country);
    }

    const Surface surface = {
        {load_bytes(planes + at), load_bytes(planes + p.plane_size + at), load_bytes(planes + 2 * p.plane_size + at)},
        pick(is_water | (here.region == zero), zero, splat(WHOLE)),
        pick(is_water, splat(WHOLE), zero)};
    lanes color[3];
    shade_fill(color, surface, to, &p.shading);
    if (p.has_overlay) lay_over(color, planes + 4 * p.plane_size + at, p.plane_size);
    shade_lines(color, surface, to, &p.shading);
    store_pixels(out + y * p.out_pitch + 3 * x, 3, color);
}
