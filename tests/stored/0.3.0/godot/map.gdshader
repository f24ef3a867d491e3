// Draws one tile of the map, in Godot 4. Written by mapbake; map.gd sets its uniforms.
shader_type canvas_item;

// As x, y, width and height in the map's pixels: what the tile shows, and what its textures hold.
uniform vec4 area = vec4(0.0, 0.0, 128.0, 64.0);
uniform vec4 frame = vec4(0.0, 0.0, 128.0, 64.0);
// Whether the viewport has HDR 2D, and so takes linear colours.
uniform bool is_linear = false;
uniform highp sampler2D colormap : filter_nearest, repeat_disable;
vec4 read_colormap(ivec2 at) { return texelFetch(colormap, at, 0); }
uniform highp sampler2D regionmap : filter_nearest, repeat_disable;
vec4 read_regionmap(ivec2 at) { return texelFetch(regionmap, at, 0); }
uniform highp sampler2D stripemap : filter_nearest, repeat_disable;
vec4 read_stripemap(ivec2 at) { return texelFetch(stripemap, at, 0); }
uniform highp sampler2D regioncolors : filter_nearest, repeat_disable;
vec4 read_regioncolors(ivec2 at) { return texelFetch(regioncolors, at, 0); }
uniform highp sampler2D baked : filter_nearest, repeat_disable;
vec4 read_baked(ivec2 at) { return texelFetch(baked, at, 0); }
uniform highp sampler2D lookup : filter_nearest, repeat_disable;
vec4 read_lookup(ivec2 at) { return texelFetch(lookup, at, 0); }
uniform highp sampler2D field_region : filter_nearest, repeat_disable;
vec4 read_field_region(ivec2 at) { return texelFetch(field_region, at, 0); }
uniform highp sampler2D field_province : filter_nearest, repeat_disable;
vec4 read_field_province(ivec2 at) { return texelFetch(field_province, at, 0); }
uniform highp sampler2D nearest : filter_nearest, repeat_disable;
vec4 read_nearest(ivec2 at) { return texelFetch(nearest, at, 0); }

vec4 tile_area() { return area; }
vec4 tile_frame() { return frame; }

// The style. Tints and lines are a colour and its strength. GRADIENT and SHALLOWS are a start and a width,
// and a line's shape is its width and smoothness. To widen any of them, export again.
const vec2 GRADIENT = vec2(0.0, 9.0);
const vec4 BORDER_TINT = vec4(0.078431, 0.062745, 0.109804, 0.049989);
const vec4 INNER_TINT = vec4(0.956863, 0.929412, 0.862745, 0.359996);
const vec2 SHALLOWS = vec2(0.0, 12.0);
const vec4 SHALLOWS_TINT = vec4(0.662745, 0.796078, 0.862745, 0.400006);
const vec4 PROVINCE_LINE = vec4(0.137255, 0.113725, 0.101961, 0.340007);
const vec2 PROVINCE_SHAPE = vec2(0.7, 0.0);
const vec4 SEA_LINE = vec4(0.113725, 0.207843, 0.313725, 0.0);
const vec2 SEA_SHAPE = vec2(0.7, 0.0);
const vec4 COUNTRY_LINE = vec4(0.109804, 0.086275, 0.094118, 0.820002);
const vec2 COUNTRY_SHAPE = vec2(1.2, 0.0);
const vec4 COAST_LINE = vec4(0.105882, 0.172549, 0.25098, 0.800012);
const vec2 COAST_SHAPE = vec2(0.8, 0.0);
const vec4 LAKE_LINE = vec4(0.172549, 0.298039, 0.407843, 0.599994);
const vec2 LAKE_SHAPE = vec2(0.6, 0.0);
// The stripes' spacing and share, and wasteland's colour with how much of its region's it takes.
const vec2 STRIPES = vec2(7.0, 0.45);
const vec4 WASTELAND_FILL = vec4(0.662745, 0.639216, 0.588235, 0.6);
const bool TRANSPARENT_SEA = false;

// What the textures were made for.
const bool WRAPS = true;
const bool REGION_FIELD_HAS_16_BITS = false;
const bool FOLLOWS_CONQUESTS = true;
const int TABLE_WIDTH = 256;
const int TABLE_ROWS = 1;
const int STRIDE = 2;
const int APRON = 16;
const int WIDE_HALO = 0;
const ivec3 WIDE_LINES = ivec3(0, 0, 0);
const float LINE_REACH = 0.8;
const float CURVE_RADIUS = 3.0;
const vec2 FIELD_RADII = vec2(32.0, 32.0);
const vec2 FIELD_EXCESS = vec2(0.5, 0.5);

// The colour of a point of the map: `map_color`, at the end. Positions and distances are in the map's pixels, and
// `pixel` is the size of one of the screen's. Colours are mixed as sRGB values, as mapbake's other pictures are.

const int SEA = 1;
const int LAKE = 2;
const int WASTELAND = 3;
const float FAR = 10000.0;

struct Province {
    int id;
    int region;
    int kind;
};

// What lies at a point. The colour is premultiplied. The others are shares, since a screen pixel may straddle a border.
struct Surface {
    vec4 color;
    float owned;
    float water;
};

// To the nearest border of each kind.
struct Distances {
    float region;    // between regions or kinds
    float country;   // between regions on land
    float province;  // between provinces, both of land or both of water
    float shore;     // negative on land
    bool is_lake_shore;
};

// ---- Reading the textures

ivec4 bytes_of(vec4 texel) {
    return ivec4(texel * 255.0 + 0.5);
}

int number_in(vec4 texel) {
    ivec4 bytes = bytes_of(texel);
    return bytes.x + 256 * bytes.y + 65536 * bytes.z;
}

ivec2 slot_of(int id) {
    return ivec2(id % TABLE_WIDTH, id / TABLE_WIDTH);
}

ivec2 in_frame(ivec2 at) {
    ivec2 size = ivec2(tile_frame().zw);
    int x = at.x;
    if (WRAPS) {
        x -= size.x * int(floor((float(x) + 0.5) / float(size.x)));
    }
    return clamp(ivec2(x, at.y), ivec2(0, 0), size - ivec2(1, 1));
}

int id_at(ivec2 at) {
    return number_in(read_lookup(in_frame(at)));
}

Province province_of(int id) {
    int label = number_in(read_regionmap(slot_of(id)));
    Province found;
    found.id = id;
    found.region = label % 65536;
    found.kind = label / 65536;
    return found;
}

bool is_water(Province it) {
    return it.kind == SEA || it.kind == LAKE;
}

// Land has its region's colour, and wasteland some of it, unless their own texel says otherwise.
vec3 fill_of(Province it) {
    ivec2 slot = slot_of(it.id);
    vec4 own = read_colormap(slot);
    if (is_water(it) || number_in(own) != number_in(read_baked(slot + ivec2(0, TABLE_ROWS)))) {
        return own.rgb;
    }
    vec3 shared_color = read_regioncolors(ivec2(it.region % 256, it.region / 256)).rgb;
    if (it.kind == WASTELAND) {
        return mix(WASTELAND_FILL.rgb, shared_color, WASTELAND_FILL.a * float(it.region != 0));
    }
    return shared_color;
}

// How much of a screen pixel a stripe would cover. One starts wherever x + y is a multiple of their spacing.
float stripe_cover(vec2 place, float pixel) {
    float turns = (place.x + place.y + tile_frame().x + tile_frame().y) / STRIPES.x;
    vec2 ends = turns - floor(turns) + vec2(-0.5, 0.5) * pixel / STRIPES.x;
    vec2 covered = floor(ends) * STRIPES.y + min(ends - floor(ends), STRIPES.yy);
    return (covered.y - covered.x) * STRIPES.x / pixel;
}

Surface surface_of(Province it, float stripe) {
    vec4 stripes = read_stripemap(slot_of(it.id));
    Surface found;
    found.color = vec4(mix(fill_of(it), stripes.rgb, stripe * stripes.a), 1.0);
    if (TRANSPARENT_SEA && it.kind == SEA) {
        found.color = vec4(0.0, 0.0, 0.0, 0.0);
    }
    found.owned = float(it.region != 0 && !is_water(it));
    found.water = float(is_water(it));
    return found;
}

Surface mixed(Surface a, Surface b, float share) {
    Surface both;
    both.color = mix(a.color, b.color, share);
    both.owned = mix(a.owned, b.owned, share);
    both.water = mix(a.water, b.water, share);
    return both;
}

// The baked fields, in 64ths of a pixel as `composite` rounds them: to another region, and to another province.
vec2 fields_at(ivec2 at) {
    vec4 region = read_field_region(in_frame(at));
    vec2 values = vec2(region.r, 0.0);
    if (REGION_FIELD_HAS_16_BITS) {
        values.x = (256.0 * region.r + region.g) / 257.0;
    }
    if (WIDE_LINES.y > 0) {
        values.y = dot(read_field_province(in_frame(at)).gb, vec2(256.0, 1.0)) / 257.0;
    }
    return floor(values * FIELD_RADII * 64.0 + 0.5) / 64.0 - FIELD_EXCESS;
}

float to_curve_at(ivec2 at) {
    return read_field_province(in_frame(at)).r * CURVE_RADIUS;
}

// ---- The gradient after a conquest

// A province's region and kind as one number: now, and when the fields were baked.
ivec2 labels_of(int id) {
    return ivec2(number_in(read_regionmap(slot_of(id))), number_in(read_baked(slot_of(id))));
}

// The nearest pixel of another region, how far it is, and how far it was when the fields were baked.
struct Rival {
    ivec2 at;
    vec2 away;
};

// The nodes of a coarse grid each list the nearest pixel of the provinces around them, in order. The four nodes
// around `place` are asked.
Rival rival_of(vec2 place, ivec2 labels) {
    ivec2 nodes = (ivec2(tile_frame().zw) + ivec2(STRIDE - 1, STRIDE - 1)) / STRIDE;
    ivec2 first = ivec2(floor((place - 0.5) / float(STRIDE)));
    Rival best;
    best.at = first;
    best.away = vec2(FAR, FAR);
    for (int corner = 0; corner < 4; corner++) {
        ivec2 node = clamp(first + ivec2(corner % 2, corner / 2), ivec2(0, 0), nodes - ivec2(1, 1));
        vec2 found = vec2(FAR, FAR);
        ivec4 offsets = ivec4(0, 0, 0, 0);
        for (int entry = 0; entry <= 2 * STRIDE; entry++) {
            ivec2 at = node * STRIDE + offsets.xy;
            vec2 differs = sign(abs(vec2(labels_of(id_at(at)) - labels)));
            found = min(found, length(vec2(at) + 0.5 - place) * differs + FAR * (1.0 - differs));
            if (found.x < best.away.x) {
                best.at = at;
            }
            best.away = min(best.away, found);
            offsets = offsets.zwxy;
            if (entry % 2 == 0 && entry < 2 * STRIDE) {
                offsets = bytes_of(read_nearest(node + ivec2(0, entry / 2 * nodes.y))) - ivec4(128, 128, 128, 128);
            }
            if (max(found.x, found.y) < FAR || (offsets.x == 0 && offsets.y == 0)) {
                break;
            }
        }
    }
    return best;
}

// The distance to the region's border, if conquests have moved that. Otherwise negative: the baked field holds.
float moved_border(vec2 place, Province here) {
    if (!FOLLOWS_CONQUESTS || is_water(here)) {
        return -1.0;
    }
    ivec2 labels = labels_of(here.id);
    Rival rival = rival_of(place, labels);
    if (rival.away.x == rival.away.y) {
        return -1.0;
    }
    if (rival.away.x == FAR) {
        return FAR;
    }
    // What is nearest to a node may lie a pixel beside what is nearest to `place`.
    float away = rival.away.x;
    for (int i = 0; i < 9; i++) {
        ivec2 at = rival.at + ivec2(i % 3 - 1, i / 3 - 1);
        if (labels_of(id_at(at)).x != labels.x) {
            away = min(away, length(vec2(at) + 0.5 - place));
        }
    }
    return max(away - 0.5, 0.0);
}

// ---- Shading

float smooth_ramp(float away, vec2 span) {
    return smoothstep(span.x, span.x + span.y, away);
}

// From 0 at `start` to 1 at `start + size`, both in 64ths of a screen pixel as `composite` rounds them.
float ramp(float away, float start, float size, float pixel) {
    vec2 span = floor(vec2(start, size) * 64.0 / pixel + 0.5) * pixel / 64.0;
    return clamp((away - span.x) / span.y, 0.0, 1.0);
}

// `shape` is a line's width and smoothness.
float centred_cover(float away, vec2 shape, float pixel) {
    float blur = pixel + shape.y;
    return ramp(away, -0.5 * (shape.x + blur), blur, pixel) - ramp(away, 0.5 * (shape.x - blur), blur, pixel);
}

float shore_cover(float away, vec2 shape, float pixel) {
    return ramp(away, -0.5 * pixel, pixel, pixel) - ramp(away, shape.x - 0.5 * pixel, pixel + shape.y, pixel);
}

vec4 tinted(vec4 color, vec4 tint, float share) {
    return mix(color, vec4(tint.rgb, 1.0), tint.a * share);
}

vec4 shade(Surface surface, Distances to, float pixel) {
    float land = 1.0 - surface.water;
    vec4 color = mix(tinted(surface.color, BORDER_TINT, surface.owned),
                     tinted(surface.color, INNER_TINT, surface.owned), smooth_ramp(to.region, GRADIENT));
    color = tinted(color, SHALLOWS_TINT, surface.water * (1.0 - smooth_ramp(to.region, SHALLOWS)));
    color = tinted(color, PROVINCE_LINE, land * centred_cover(to.province, PROVINCE_SHAPE, pixel));
    color = tinted(color, SEA_LINE, surface.water * centred_cover(to.province, SEA_SHAPE, pixel));
    color = tinted(color, COUNTRY_LINE, land * centred_cover(to.country, COUNTRY_SHAPE, pixel));
    if (to.is_lake_shore) {
        color = tinted(color, LAKE_LINE, shore_cover(to.shore, LAKE_SHAPE, pixel));
    } else {
        color = tinted(color, COAST_LINE, shore_cover(to.shore, COAST_SHAPE, pixel));
    }
    return vec4(color.rgb / max(color.a, 0.000001), color.a);
}

// 1 for each border that lies between two provinces: of countries, of provinces, and a shore.
vec3 contact_of(Province a, Province b) {
    if (is_water(a) != is_water(b)) {
        return vec3(0.0, 0.0, 1.0);
    }
    return vec3(float(a.region != b.region), float(a.id != b.id), 0.0);
}

// `away` for each kind of border that `contact` has, and FAR for the others.
vec3 where_touching(vec3 contact, vec3 away) {
    return away * contact + FAR * (1.0 - contact);
}

// ---- From 1:1 outwards: borders from the pixels around, as `composite` finds them

// Lines that reach past the next pixel take their distance from a mean of the fields over 3 by 3 pixels, wherever their
// kind of border is near.
vec3 wide_lines(ivec2 at, Province here) {
    if (to_curve_at(at) > float(WIDE_HALO + 1)) {
        return vec3(FAR, FAR, FAR);
    }
    vec3 touched = vec3(0.0, 0.0, 0.0);
    // The squares of the region field in those three rows, as conquests have left it.
    vec3 upper = vec3(FAR, FAR, FAR);
    vec3 middle = upper;
    vec3 lower = upper;
    ivec2 labels = labels_of(here.id);
    bool has_moved = false;
    int last = WIDE_HALO + 1;
    for (int y = -last; y <= last; y++) {
        for (int x = -last; x <= last; x++) {
            int id = id_at(at + ivec2(x, y));
            if (id != here.id) {
                int square = x * x + y * y;
                vec3 is_near = vec3(float(square <= WIDE_LINES.x), float(square <= WIDE_LINES.y),
                                    float(square <= WIDE_LINES.z && is_water(here)));
                touched = max(touched, is_near * contact_of(here, province_of(id)));
                ivec2 other = labels_of(id);
                has_moved = has_moved || (other.x == labels.x) != (other.y == labels.y);
                if (other.x != labels.x) {
                    vec3 across = vec3(float(x + 1), float(x), float(x - 1));
                    upper = min(upper, across * across + float((y + 1) * (y + 1)));
                    middle = min(middle, across * across + float(y * y));
                    lower = min(lower, across * across + float((y - 1) * (y - 1)));
                }
            }
        }
    }
    vec2 sum = vec2(0.0, 0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3 - 1, i / 3 - 1);
        sum += fields_at(at + offset) * float((2 - abs(offset.x)) * (2 - abs(offset.y)));
    }
    if (has_moved) {
        sum.x = dot(sqrt(upper) + 2.0 * sqrt(middle) + sqrt(lower), vec3(1.0, 2.0, 1.0)) - 8.0;
    }
    return where_touching(touched, max(floor(4.0 * sum) / 64.0, vec2(1.0, 1.0)).xyx);
}

vec4 color_from_pixels(vec2 place, float pixel) {
    ivec2 at = ivec2(floor(place));
    Province here = province_of(id_at(at));
    float stripe = stripe_cover(place, pixel);
    Surface surface = surface_of(here, stripe);
    Distances to;
    to.is_lake_shore = here.kind == LAKE;
    // The share of the neighbours beyond a border, in sixteenths, places it to a fraction of a pixel. Zoomed out, they
    // spread over the screen's pixel, and give it some of their colour.
    float spread = clamp(0.5 * pixel, 1.0, float(APRON));
    float blending = min(pixel - 1.0, 1.0);
    vec3 shares = vec3(0.0, 0.0, 0.0);
    for (int i = 0; i < 9; i++) {
        vec2 offset = vec2(float(i % 3 - 1), float(i / 3 - 1));
        int id = id_at(ivec2(floor(place + offset * spread)));
        if (id != here.id) {
            Province other = province_of(id);
            float weight = 2.0 - abs(offset.x * offset.y);
            shares += contact_of(here, other) * weight;
            to.is_lake_shore = to.is_lake_shore || (other.kind == LAKE && !is_water(here));
            if (blending > 0.0) {
                surface = mixed(surface, surface_of(other, stripe), blending * weight / 16.0);
            }
        }
    }
    vec3 away = where_touching(sign(shares), max(1.0 - shares / 8.0, vec3(0.25, 0.25, 0.25)) * spread);
    if (!is_water(here) && shares.z > 0.0) {
        away.z = -away.z;
    }
    if (WIDE_HALO > 0) {
        away = min(away, wide_lines(at, here));
    }
    to.region = moved_border(vec2(at) + 0.5, here);
    if (to.region < 0.0) {
        to.region = fields_at(at).x;
    }
    to.country = away.x;
    to.province = away.y;
    to.shore = away.z;
    return shade(surface, to, pixel);
}

// ---- Zoomed in: borders as lines through the points where the traced curves pass between two pixels

// The square between four pixel centres, clockwise from the top left, which is at (0, 0). A gate is the point of a
// side where its two corners' provinces meet, and a stretch of border runs from there to the hub.
struct Cell {
    ivec4 ids;
    vec4 gates_x;
    vec4 gates_y;
    vec2 hub;
};

Cell cell_at(ivec2 at) {
    ivec2 right = at + ivec2(1, 0);
    ivec2 across = at + ivec2(1, 1);
    ivec2 below = at + ivec2(0, 1);
    Cell cell;
    cell.ids = ivec4(id_at(at), id_at(right), id_at(across), id_at(below));
    vec4 depths = vec4(to_curve_at(at), to_curve_at(right), to_curve_at(across), to_curve_at(below)) + 0.002;
    vec4 along = depths / (depths + depths.yzwx);
    cell.gates_x = vec4(along.x, 1.0, 1.0 - along.z, 0.0);
    cell.gates_y = vec4(0.0, along.y, 1.0, 1.0 - along.w);
    vec4 crossed = sign(abs(vec4(cell.ids - cell.ids.yzwx)));
    float count = crossed.x + crossed.y + crossed.z + crossed.w;
    cell.hub = vec2(dot(crossed, cell.gates_x), dot(crossed, cell.gates_y)) / max(count, 1.0);
    return cell;
}

// The same cell, starting from its next side.
Cell turned(Cell cell) {
    Cell next = cell;
    next.ids = cell.ids.yzwx;
    next.gates_x = cell.gates_x.yzwx;
    next.gates_y = cell.gates_y.yzwx;
    return next;
}

bool is_between(vec2 first, vec2 ray, vec2 last) {
    return first.x * ray.y >= first.y * ray.x && ray.x * last.y >= ray.y * last.x;
}

int id_within_curves(vec2 place) {
    vec2 origin = floor(place - 0.5);
    Cell cell = cell_at(ivec2(origin));
    vec2 ray = place - 0.5 - origin - cell.hub;
    vec2 corner = vec2(0.0, 0.0);
    for (int side = 0; side < 4; side++) {
        vec2 gate = vec2(cell.gates_x.x, cell.gates_y.x) - cell.hub;
        vec2 following = vec2(1.0 - corner.y, corner.x);
        if (is_between(corner - cell.hub, ray, gate)) {
            return cell.ids.x;
        }
        if (is_between(gate, ray, following - cell.hub)) {
            return cell.ids.y;
        }
        corner = following;
        cell = turned(cell);
    }
    return cell.ids.x;
}

// The nearest borders so far: by kind as in `contact_of`, and the province's own, with who lies beyond it.
struct Survey {
    vec3 away;
    bool is_lake_shore;
    float to_edge;
    int beyond;
};

Survey survey_cell(Survey before, ivec2 at, vec2 place, Province here) {
    Survey found = before;
    Cell cell = cell_at(at);
    vec2 ray = place - 0.5 - vec2(at) - cell.hub;
    for (int side = 0; side < 4; side++) {
        if (cell.ids.x != cell.ids.y) {
            vec2 stretch = vec2(cell.gates_x.x, cell.gates_y.x) - cell.hub;
            float along = clamp(dot(ray, stretch) / max(dot(stretch, stretch), 0.000001), 0.0, 1.0);
            float away = length(ray - stretch * along);
            Province a = province_of(cell.ids.x);
            Province b = province_of(cell.ids.y);
            vec3 contact = contact_of(a, b);
            if (contact.z > 0.0 && away < found.away.z) {
                found.is_lake_shore = a.kind == LAKE || b.kind == LAKE;
            }
            if (contact.z > 0.0 || is_water(a) == is_water(here)) {
                found.away = min(found.away, where_touching(contact, vec3(away, away, away)));
            }
            if ((a.id == here.id || b.id == here.id) && away < found.to_edge) {
                found.to_edge = away;
                found.beyond = a.id + b.id - here.id;
            }
        }
        cell = turned(cell);
    }
    return found;
}

float region_field_between_pixels(vec2 place) {
    ivec2 at = ivec2(floor(place - 0.5));
    vec2 part = place - 0.5 - vec2(at);
    return mix(mix(fields_at(at).x, fields_at(at + ivec2(1, 0)).x, part.x),
               mix(fields_at(at + ivec2(0, 1)).x, fields_at(at + ivec2(1, 1)).x, part.x), part.y);
}

vec4 color_from_curves(vec2 place, float pixel) {
    Province here = province_of(id_within_curves(place));
    Survey found;
    found.away = vec3(FAR, FAR, FAR);
    found.is_lake_shore = false;
    found.to_edge = FAR;
    found.beyond = here.id;
    float reach = LINE_REACH + 0.5 * pixel;
    if (to_curve_at(ivec2(floor(place))) < reach + 1.0) {
        ivec2 first = ivec2(floor(place - 0.5 - reach));
        ivec2 last = ivec2(floor(place - 0.5 + reach));
        for (int y = first.y; y <= last.y; y++) {
            for (int x = first.x; x <= last.x; x++) {
                if (to_curve_at(ivec2(x, y)) < 1.6) {
                    found = survey_cell(found, ivec2(x, y), place, here);
                }
            }
        }
    }
    float stripe = stripe_cover(place, pixel);
    Surface surface = surface_of(here, stripe);
    float straddle = 0.5 - found.to_edge / pixel;
    if (straddle > 0.0) {
        surface = mixed(surface, surface_of(province_of(found.beyond), stripe), straddle);
    }
    Distances to;
    to.region = moved_border(place, here);
    if (to.region < 0.0) {
        to.region = region_field_between_pixels(place);
    }
    to.country = found.away.x;
    to.province = found.away.y;
    to.shore = found.away.z * (2.0 * float(is_water(here)) - 1.0);
    to.is_lake_shore = found.is_lake_shore;
    return shade(surface, to, pixel);
}

// ---- What the engine calls

// `uv` runs from (0, 0) at the tile's top left to (1, 1). The result is sRGB, and its alpha is not premultiplied.
vec4 map_color(vec2 uv) {
    vec2 place = tile_area().xy - tile_frame().xy + uv * tile_area().zw;
    float pixel = max(length(dFdx(uv) * tile_area().zw), length(dFdy(uv) * tile_area().zw));
    if (pixel < 0.98) {
        return color_from_curves(place, max(pixel, 0.001));
    }
    if (pixel < 1.02) {
        pixel = 1.0;
        place = floor(place) + 0.5;
    }
    return color_from_pixels(place, pixel);
}

vec4 to_linear(vec4 color) {
    vec3 curved = pow((color.rgb + 0.055) / 1.055, vec3(2.4, 2.4, 2.4));
    return vec4(mix(color.rgb / 12.92, curved, step(vec3(0.04045, 0.04045, 0.04045), color.rgb)), color.a);
}

varying vec4 vertex_tint;

void vertex() {
    vertex_tint = COLOR;
}

void fragment() {
    vec4 shaded = map_color(UV);
    if (is_linear) {
        shaded = to_linear(shaded);
    }
    COLOR = shaded * vertex_tint;
}
