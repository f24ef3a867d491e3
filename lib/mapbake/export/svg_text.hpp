#pragma once

#include <span>
#include <string>
#include <string_view>

#include "mapbake/vector/borders.hpp"

/// The pieces of SVG that need care.
namespace mapbake::svg {

/// `text` as character data or an attribute's value. Characters that XML forbids become spaces.
std::string escaped(std::string_view text);

/// `text` as part of a CSS class or an id: anything but letters, digits, `-` and `_` becomes `_` and its code in
/// hexadecimal.
std::string as_name(std::string_view text);

/// Builds the `d` of a path, in short relative commands. Each point is rounded once, where it stands, so an arc has the
/// same shape in every path that it is part of.
class PathData {
public:
    /// `decimals` is from 1 to 3.
    PathData(const Borders& borders, int decimals);

    /// Goes on from the last arc if `ref` starts where that one ended.
    void add(ArcRef ref);
    void add_rings(std::span<const Face> faces);

    [[nodiscard]] std::size_t size() const { return text_.size(); }
    std::string take();

private:
    [[nodiscard]] Point rounded(Point point) const;
    void command(char letter, std::initializer_list<Point> points);

    const Borders& borders_;
    int decimals_;
    int step_ = 1;
    std::string text_;
    Point at_;
    int junction_ = -1;
    char letter_ = 0;
    bool has_fraction_ = false;
};

}  // namespace mapbake::svg
