#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapbake/core/color.hpp"
#include "mapbake/core/kind.hpp"
#include "mapbake/core/path.hpp"

/// How a map looks. Widths are in source pixels, and strengths run from 0 to 1. The defaults are the `political`
/// style. docs/styles.md describes each setting.
namespace mapbake {

/// The colours of provinces that belong to no region.
struct Fills {
    Rgb sea = Rgb::hex(0x56799c);
    Rgb lake = Rgb::hex(0x7fa6c4);
    Rgb wasteland = Rgb::hex(0xa9a396);
    Rgb unowned = Rgb::hex(0xe0d7c1);
    /// Pixels that no province claims.
    Rgb undefined = Rgb::hex(0xff00ff);
    /// Pictures leave the sea out. The colour map still has its colour.
    bool transparent_sea = false;

    [[nodiscard]] Rgb of(Kind kind) const;
};

/// A region's fill is mixed with one colour at its border and another inside, and fades between the two.
struct Gradient {
    bool enabled = true;
    double start = 0;
    double width = 9;
    Rgb border_color = Rgb::hex(0x14101c);
    double border_strength = 0.05;
    Rgb inner_color = Rgb::hex(0xf4eddc);
    double inner_strength = 0.36;
};

/// Water pales towards its shores.
struct Shallows {
    bool enabled = true;
    Rgb color = Rgb::hex(0xa9cbdc);
    double width = 12;
    double strength = 0.4;
};

struct Line {
    bool enabled = true;
    Rgb color;
    double width = 1;
    /// How much its edges blur, beyond anti-aliasing.
    double smoothness = 0;
    double opacity = 1;
};

/// Land that another country controls is hatched in that one's colour, from bottom left to top right.
struct Stripes {
    bool enabled = true;
    /// From one stripe to the next, along a row.
    double spacing = 7;
    /// How much of that the controller's colour takes.
    double share = 0.45;
};

/// Wasteland takes on the colour of a country that owns half of the land around it.
struct PaintedWasteland {
    bool enabled = true;
    double strength = 0.6;
};

/// A picture that shows through the colours.
struct Texture {
    bool enabled = true;
    Path image;
    double strength = 0.3;
    /// The width at which the picture repeats. With 0 it is stretched over the map.
    double repeat = 0;
};

/// Hills, lit from the north-west.
struct Relief {
    bool enabled = false;
    /// The heightmap, if not the game's own.
    Path image;
    double strength = 0.5;
};

struct Rivers {
    bool enabled = true;
    Rgb color = Rgb::hex(0x4f80b3);
    double opacity = 0.9;
    /// Of the narrowest and the widest kind of river.
    double width = 0.55;
    double widest = 1.9;
};

struct TextStyle {
    bool enabled = true;
    Rgb color = Rgb::hex(0x1c1618);
    /// For names that lie on a dark colour.
    Rgb color_on_dark = Rgb::hex(0xf8f3e6);
    double opacity = 0.86;
    /// The height of the smallest capitals that a picture shows, in its own pixels.
    double least_size = 3.3;
};

struct Legend {
    bool enabled = true;
    Rgb color = Rgb::hex(0x1c1618);
    Rgb background = Rgb::hex(0xf8f4e8);
};

/// For locator maps.
struct Highlight {
    /// The land that is not highlighted.
    Rgb others = Rgb::hex(0xe6e1d3);
    /// For a country whose own colour would not stand out from that.
    Rgb color = Rgb::hex(0xc0392f);
};

struct Style {
    static constexpr double widest_line = 32;
    static constexpr double smoothest_line = 8;
    static constexpr double widest_glow = 240;

    Fills fill;
    Gradient gradient;
    Shallows shallows;
    Line province_line{.color = Rgb::hex(0x231d1a), .width = 0.7, .opacity = 0.34};
    Line sea_line{.enabled = false, .color = Rgb::hex(0x1d3550), .width = 0.7, .opacity = 0.2};
    Line country_line{.color = Rgb::hex(0x1c1618), .width = 1.2, .opacity = 0.82};
    /// These two lie on the water's side of the shore, so that small islands keep their colour.
    Line coast_line{.color = Rgb::hex(0x1b2c40), .width = 0.8, .opacity = 0.8};
    Line lake_line{.color = Rgb::hex(0x2c4c68), .width = 0.6, .opacity = 0.6};
    Stripes stripes;
    PaintedWasteland wasteland;
    Texture terrain;
    Texture water;
    Relief relief;
    Rivers rivers;
    TextStyle names;
    TextStyle province_names{.opacity = 0.72, .least_size = 8};
    /// Tried in order, before the default one.
    std::vector<Path> fonts;
    Legend legend;
    Highlight highlight;
};

/// Makes the sea transparent, and leaves out what would be drawn on it.
void make_sea_transparent(Style& style);

std::optional<Style> built_in_style(std::string_view name);
std::vector<std::string> built_in_styles();

}  // namespace mapbake
