#include "mapbake/board/board_picture.hpp"

#include <fmt/core.h>

#include "mapbake/board/graph_outlines.hpp"
#include "mapbake/export/svg_ink.hpp"
#include "mapbake/io/png_writer.hpp"
#include "mapbake/render/ink_scanner.hpp"

namespace mapbake {
namespace {

double pleasant_scale(const Crop& crop, double unit) {
    const double longer = std::max(crop.width, crop.height);
    const double pixels = std::clamp(longer * 72 / unit, 900.0, 4096.0);
    return std::clamp(pixels / longer, View::least_scale, View::greatest_scale);
}

void write_ink_as_svg(OutputFile& file, const Ink& ink, const View& view) {
    const Box box = view.box();
    file.write(fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="{:.3f} {:.3f} {:.3f} {:.3f}">
)",
                           view.width, view.height, box.left, box.top, box.width(), box.height()));
    file.write(svg::InkWriter().layer("board", ink, box));
    file.write("</svg>\n");
}

}  // namespace

void write_board_picture(OutputFile& file, const Board& board, const BoardState& state, const BoardHighlight& highlight,
                         const BoardPictureOptions& options, const Font& font) {
    const Crop crop = options.crop.value_or(whole_map(board.width, board.height));
    double unit = std::clamp<double>(typical_road_length(board.graph), 1, std::max({board.width, board.height, 1}));
    // A traced map's borders differ widely, so a closer look makes its pieces smaller, and parts the crowded ones.
    if (!board.graph.paths.empty()) unit = std::min(unit, std::max(crop.width, crop.height) / 12);
    View view = make_view(board.width, board.height, false, crop,
                          options.width > 0 ? options.width / crop.width : pleasant_scale(crop, unit));
    const Box shown = view.box();
    if (!highlight.caption.empty() || !state.players().empty())
        view.height += std::min(view.width / 18, std::max(view.height / 16, 40));
    check_output_size(view.width, view.height);
    const Box footer{shown.left, shown.bottom, shown.right, view.box().bottom};
    const Ink ink = draw_board(board, state, highlight, {shown, footer, unit, view.scale}, font);
    if (options.is_svg) return write_ink_as_svg(file, ink, view);
    const ImageShape shape{view.width, view.height};
    const Picture blank =
        picture_by_rows(shape, [&](int /*y*/, std::uint8_t* row) { std::fill_n(row, shape.row_bytes(), 0); });
    write_png(file, with_ink(blank, ink, view), {options.compression});
}

}  // namespace mapbake
