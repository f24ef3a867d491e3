#pragma once

#include <string>
#include <vector>

#include "mapbake/ink/font.hpp"
#include "mapbake/labels/parts.hpp"
#include "mapbake/model/style.hpp"

namespace mapbake {

struct LegendRow {
    /// Nothing for a row of text alone.
    std::optional<Rgb> color;
    std::string text;
};

/// A panel of text that lies on a picture: a legend, or a caption.
class Panel {
public:
    /// `pitch` is the height of a row. Rows run on into further columns from `most_height` on.
    Panel(const Font& font, const std::string& title, const std::vector<LegendRow>& rows, double pitch,
          double most_height);

    [[nodiscard]] Vec size() const { return size_; }
    [[nodiscard]] const std::u32string& missing() const { return missing_; }
    /// With its top left corner at `corner`.
    [[nodiscard]] Ink ink(Vec corner, const Legend& look) const;

private:
    struct Cell {
        std::optional<Rgb> color;
        std::string text;
        TextLine line;
        Vec at;
    };

    double pitch_;
    /// The first is the title.
    std::vector<Cell> cells_;
    Vec size_;
    std::u32string missing_;
};

/// Where in `frame` a box of `size` hides the least land, and of such places the one nearest to a corner.
struct EmptiestPlace {
    Vec corner;
    /// The share of the box that is land.
    double land = 0;
};
EmptiestPlace emptiest_place(const Territories& territories, const Box& frame, Vec size);

}  // namespace mapbake
