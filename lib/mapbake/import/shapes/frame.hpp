#pragma once

#include "mapbake/import/shapes/features.hpp"
#include "mapbake/model/box.hpp"

namespace mapbake::shapes {

/// What `file` says, or else what the range and the winding of its rings suggest.
Coordinates guess_coordinates(const ShapeFile& file);

/// The part of the plane or of the globe that a map shows.
struct Extent {
    /// Its left is 0.
    Box box;
    /// After which x repeats: a full turn for degrees, and otherwise 0.
    double period = 0;
    /// The box is that of a picture, in its pixels.
    bool is_picture = false;
    /// The file's x at the left.
    double origin = 0;
};

/// Changes all points so that x starts at the map's left edge, or some periods from it, and y grows downwards. Throws
/// InputError for degrees that are out of range.
Extent lay_out(ShapeFile& file, Coordinates coordinates);

/// Where the pixels lie. Degrees get Miller's cylindrical projection, stretched so that shapes are true at the middle
/// latitude. Only the spacing of the rows knows of that, so edges stay straight in degrees, as GeoJSON has them.
struct Frame {
    int width = 0;
    double pixels_per_unit = 0;
    double period = 0;
    /// The y of each row's centre.
    std::vector<double> rows;
    /// What the map shows, with the file's x and the projected y.
    Box box;

    [[nodiscard]] int height() const { return static_cast<int>(rows.size()); }
    /// The nearest pixel of the map.
    [[nodiscard]] Point pixel_at(Vec point) const;
};

/// Without `width`, it is one that suits the provinces, which have these `areas`. Throws UsageError past the limits.
Frame make_frame(const Extent& extent, std::optional<int> width, std::vector<double> areas);

}  // namespace mapbake::shapes
