#pragma once

#include <span>
#include <string>
#include <string_view>

#include "mapbake/model/borders.hpp"

/// The pieces of SVG that need care.
namespace mapbake::svg {

/// `text` as character data or an attribute's value. Characters that XML forbids become spaces.
std::string escaped(std::string_view text);

/// `text` as part of a CSS class or an id: anything but letters, digits, `-` and `_` becomes `_` and its code in
/// hexadecimal.
std::string as_name(std::string_view text);

/// XML parsers refuse attributes of some megabytes.
constexpr std::size_t longest_path = 500'000;

/// Builds the `d` of a path, in short relative commands. Each point is rounded once, where it stands, so an arc has the
/// same shape in every path that it is part of.
class PathText {
public:
    /// `decimals` is from 0 to 3.
    explicit PathText(int decimals);

    /// With up to three points.
    void command(char letter, std::initializer_list<Point> points);
    /// It has the same shape from either end.
    void add_curve(Point start, const Curve& curve);

    [[nodiscard]] std::size_t size() const { return text_.size(); }
    std::string take();

private:
    [[nodiscard]] int rounded(int value) const;

    int decimals_;
    int step_ = 1;
    std::string text_;
    Point at_;
    char letter_ = 0;
    bool has_fraction_ = false;
};

/// A path along borders.
class PathData : public PathText {
public:
    PathData(const Borders& borders, int decimals) : PathText(decimals), borders_(borders) {}

    /// Goes on from the last arc if `ref` starts where that one ended.
    void add(ArcRef ref);
    void add_rings(std::span<const Face> faces);

private:
    const Borders& borders_;
    int junction_ = -1;
};

}  // namespace mapbake::svg
