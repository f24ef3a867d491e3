#pragma once

#include <map>
#include <string>
#include <vector>

#include "mapbake/board/board_ink.hpp"
#include "mapbake/ink/font.hpp"

namespace mapbake {

namespace hues {
constexpr Rgb ocean = Rgb::hex(0x2f5d82);
constexpr Rgb sea = Rgb::hex(0x386b92);
constexpr Rgb lake = Rgb::hex(0x5f97b8);
constexpr Rgb foam = Rgb::hex(0xa8dbe8);
constexpr Rgb sand = Rgb::hex(0xf1e5c4);
constexpr Rgb land = Rgb::hex(0xcfc49f);
constexpr Rgb wasteland = Rgb::hex(0xa9a396);
constexpr Rgb paper = Rgb::hex(0xfdf8ea);
constexpr Rgb dark = Rgb::hex(0x22242c);
constexpr Rgb glow = Rgb::hex(0xffe94a);
}  // namespace hues

/// Gathers the ink of a board's picture, and leaves out what cannot be seen or read. Sizes and widths are in units of
/// the framing, and positions in the board's pixels. The board, the framing and the font must outlive it.
class BoardSheet {
public:
    using Shapes = std::vector<InkShape>;

    BoardSheet(const Board& drawn, const BoardFraming& frame, const Font& font)
        : board(drawn), framing(frame), near_(frame.shown.grown(frame.unit)), font_(font) {}

    /// Puts `shapes` on top of all so far.
    void lay(Rgb color, Shapes shapes, double opacity = 1, std::string title = {});
    Ink take() { return std::move(ink_); }

    /// The same shapes, drawn with a pen instead of filled.
    [[nodiscard]] Shapes penned(Shapes shapes, double width) const;
    void add(Shapes& shapes, const OutlinePtr& outline, Vec center, double size) const;
    void add_disc(Shapes& shapes, Vec center, double radius) const { add(shapes, disc, center, radius); }
    void add_cell(Shapes& shapes, const Cell& cell) const;
    /// Each stops `gap` short of its sites.
    template <class Ids>
    [[nodiscard]] Shapes roads(const Ids& ids, double gap) const {
        Shapes shapes;
        for (const int id : ids) add_road(shapes, id, gap);
        return shapes;
    }

    [[nodiscard]] bool is_legible(double size) const { return size * framing.unit * framing.scale >= 4; }
    /// Smaller than `size` if it would be wider than `room`.
    void write(Shapes& shapes, const std::string& text, Vec center, double size, double room);
    const TextLine& line_of(const std::string& text);

    const Board& board;
    const BoardFraming& framing;
    /// Of radius 1.
    const OutlinePtr disc = rectangle_of({-1, -1, 1, 1}, 1);

private:
    void add_if_near(Shapes& shapes, InkShape shape) const;
    void add_road(Shapes& shapes, int id, double gap) const;

    /// What lies outside this cannot reach the picture.
    Box near_;
    const Font& font_;
    std::map<std::string, TextLine> lines_;
    Ink ink_;
};

}  // namespace mapbake
