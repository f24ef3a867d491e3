#pragma once

#include <string>
#include <vector>

#include "mapbake/core/color.hpp"
#include "mapbake/core/kind.hpp"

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
};

/// A built-in style by its name, or else a TOML file. Throws InputError, located, for an unknown or bad setting.
Style load_style(const std::string& name_or_path);

std::vector<std::string> built_in_styles();

}  // namespace mapbake
