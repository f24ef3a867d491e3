// What the host tells the kernels. This file is both OpenCL C and C++, and holds only ints, so the layouts agree.
// A pitch counts a buffer's elements from one row to the next.

// An edge plane has two rows of shorts for each strip of a picture's rows, and in those a bit for each row of the
// strip: whether that pixel differs from the one above it, and from the one to its left.
enum { STRIP = 16, EDGE_ABOVE = 0, EDGE_LEFT = 1 };
enum { NEAR_ROWS = 4 };

typedef struct {
    int width;
    int first_strip;  // in the edge plane
    int rows;
    int margin;  // columns to the left of the picture
    int pitch;
    int radius;
    int near_radius;  // the radius, or as much of it as has squares that fit in 16 bits
    int root_scale;   // times the near radius, up to 2^15
    int value_scale;  // from a distance times that to an 8-bit value, in 2^22ths
    int overlap;      // how far the far method looks across the seam; 0 if there is none
    int value_bytes;
    int out_pitch;
} FieldParameters;

typedef struct {
    FieldParameters field;
    int step;
    int first_out_row;
} FloodParameters;

// The flood's rows have this many unused columns at each end, so that a vector may hang over.
enum { FLOOD_GUARD = 32 };

// Weights run from 0 to WHOLE. A ramp rises from 0 at `start` to WHOLE at `start + length`.
enum { WHOLE = 32767 };

typedef struct {
    int start;
    int length;
    int shift;  // length << shift is at least half of WHOLE
    int boost;  // what it lacks, as a fraction of itself
} Ramp;

// A line covers the distances between its two ramps. With no opacity it is not drawn.
typedef struct {
    int color[3];
    int opacity;
    Ramp inner;
    Ramp outer;
} LineParameters;

typedef struct {
    int color[3];
    int strength;
} Tint;

typedef struct {
    Ramp gradient;
    Tint border;
    Tint interior;
    Ramp depth;
    Tint shallows;
    LineParameters province;
    LineParameters sea;
    LineParameters country;
    LineParameters coast;
    LineParameters lake;
} ShadingParameters;

// The farthest distance that the shading formula can be told.
enum { FAR_AWAY = 32767 };

// Bits of a surface plane.
enum { SURFACE_WATER = 1, SURFACE_LAKE = 2, SURFACE_WASTELAND = 4 };

// How to turn a stored field's values into 64ths of a pixel.
typedef struct {
    int value_bytes;
    int limit;
    int shift;
    int factor;
    int excess;  // how far past the border the field measures
} FieldScale;

typedef struct {
    int width;
    int margin;
    int halo;  // rows above the first one to be drawn, in the planes
    int pitch;
    int plane_size;
    int out_pitch;
    FieldScale region_scale;
    FieldScale province_scale;
    // Squares of how many pixels each kind of line reaches, or 0 if it stays within the pixels that touch its border.
    int country_reach;
    int province_reach;
    int shore_reach;
    int has_overlay;
    ShadingParameters shading;
} CompositeParameters;

// The upscaler follows a straight edge this far each way, so it needs this many rows and columns around a band.
enum { EDGE_SEARCH = 7, UPSCALE_HALO = EDGE_SEARCH + 5, UPSCALE_MARGIN = 32 };

typedef struct {
    int width;  // of the source
    int rows;   // of the source, with the halo above and below
    int pitch;
    int plane_size;
    int channels;
    int scale;
    int keeps_ids;
    int first_row;  // of the source, that the output starts at
    int out_pitch;
} UpscaleParameters;

// Curves are drawn in square tiles, and a band has TILES_DOWN strips of those. Distances are in FINEST_UNITS to a
// pixel, shifted right by as much as a layer needs to fit its reach into 15 bits.
enum { TILE = 16, TILES_DOWN = 8, FINEST_UNITS = 256, DIRECTION_ONE = 1 << 14 };

typedef struct {
    int width;
    int top;  // the launch's first row in the picture
    int rows;
    int across;  // tiles in a strip
    int out_pitch;
} TileParameters;

typedef struct {
    TileParameters tiles;
    int pitch;
    int plane_size;
    int glow_shift;
    int line_shift;
    int has_overlay;
    ShadingParameters shading;
} RenderParameters;

typedef struct {
    TileParameters tiles;
    int shift;
    int limit;   // the radius
    int factor;  // the top value over the radius, in 32768ths
    int value_bytes;
} CurveFieldParameters;
