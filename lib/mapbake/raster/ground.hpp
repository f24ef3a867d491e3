#pragma once

#include <algorithm>
#include <vector>

#include "mapbake/core/color.hpp"
#include "mapbake/core/image.hpp"

/// The pictures that show through a map's colours: textures and hills.
namespace mapbake {

struct GroundLayer {
    /// `image` is in rgba8, or is hill shading in gray8. With a `repeat` of 0 it is stretched over the map.
    GroundLayer(Image image, double opacity, double repeat_width, bool lies_on_water);

    /// The image, and then ever smaller halves of it.
    std::vector<Image> levels;
    double strength;
    double repeat;
    bool is_on_water;
};

struct Ground {
    /// From the bottom up.
    std::vector<GroundLayer> layers;
    int map_width = 0;
    int map_height = 0;
    bool wrap = false;
};

/// How a heightmap in gray8 or gray16 looks when lit from the north-west, in gray8, with 128 for level ground. Slopes
/// are measured against the map's usual one, so any range of heights does. It is halved until it is no wider than
/// about `width`.
Image hill_shading(RowSource& heights, int width);

/// What a value of the hill shading lays on the map: light or shadow, and its opacity from 0 to 255.
struct Lighting {
    Rgb color;
    int opacity = 0;
};
constexpr Lighting lighting_of(int shading) {
    return shading < 128 ? Lighting{Rgb::hex(0x241c20), std::min(2 * (128 - shading), 255)}
                         : Lighting{Rgb::hex(0xfffdf4), 3 * (shading - 128) / 2};
}

/// One row of the four planes that `lay_over` in kernels/shading.cl takes.
struct OverlayRow {
    std::uint8_t* first = nullptr;
    std::size_t plane_size = 0;

    void clear(int width) const {
        for (std::size_t plane = 0; plane < 4; ++plane) std::fill_n(first + plane * plane_size, width, 0);
    }
    /// `weight` runs to 255.
    void add(int x, Rgb color, int weight) const {
        std::uint8_t* at = first + x;
        at[0] = blend(at[0], color.r, weight);
        at[plane_size] = blend(at[plane_size], color.g, weight);
        at[2 * plane_size] = blend(at[2 * plane_size], color.b, weight);
        at[3 * plane_size] = blend(at[3 * plane_size], 255, weight);
    }
};

/// Samples the ground for some columns of the map at one scale. `ground` must outlive it.
class GroundPainter {
public:
    GroundPainter(const Ground& ground, double scale, int left, int width);

    /// Adds the row `y` of the whole map at that scale. `water` says how much of each pixel is water, up to 255.
    void paint(int y, const std::uint8_t* water, OverlayRow row) const;

private:
    /// A place between two texels.
    struct Tap {
        int before = 0;
        int after = 0;
        int weight = 0;
    };
    struct Sampler {
        const GroundLayer* layer = nullptr;
        const Image* image = nullptr;
        double rows_in_pixel = 1;
        std::vector<Tap> columns;
    };

    static Tap tap_at(double position, int count, bool repeats);

    std::vector<Sampler> samplers_;
};

}  // namespace mapbake
