#pragma once

#include <functional>
#include <string>

#include "mapbake/core/runs.hpp"
#include "mapbake/ink/font.hpp"
#include "mapbake/labels/box_grid.hpp"
#include "mapbake/labels/parts.hpp"

namespace mapbake {

struct ProvinceName {
    std::uint32_t id = 0;
    std::vector<InkShape> shapes;
    /// What the font lacked.
    std::u32string missing;
};

/// Sets provinces' names level, on one line or two, near their middles and wholly inside them.
class ProvinceNamePlacer {
public:
    /// `name_of` may give an empty text, for no name. `font` must outlive this.
    ProvinceNamePlacer(const RunImage& lookup, const Font& font,
                       const std::function<std::string(std::uint32_t id)>& name_of);

    /// The names that fit with capitals of `size` and keep clear of `taken`, for the provinces whose box `is_shown`.
    /// There are none until about a fifth of all provinces have room.
    std::vector<ProvinceName> place(double size, const BoxGrid& taken, const std::function<bool(const Box&)>& is_shown);

private:
    struct Province {
        std::uint32_t id = 0;
        std::string name;
        Box box;
        /// The sum of its pixels' centres.
        Vec sum;
        double area = 0;
        int longest_span = 0;
        std::vector<RowSpan> spans;
        /// On one line, and then, if it has a space, on two. Empty until they are needed.
        std::vector<TextLine> lines;
    };

    ProvinceName place_one(Province& province, double size, const BoxGrid& taken) const;

    const Font& font_;
    std::vector<Province> provinces_;
};

}  // namespace mapbake
