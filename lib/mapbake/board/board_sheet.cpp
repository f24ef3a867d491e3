#include "mapbake/board/board_sheet.hpp"

#include <algorithm>
#include <utility>

#include "mapbake/board/graph_outlines.hpp"

namespace mapbake {

void BoardSheet::lay(Rgb color, Shapes shapes, double opacity, std::string title) {
    if (!shapes.empty()) ink_.push_back({color, opacity, std::move(shapes), std::move(title)});
}

BoardSheet::Shapes BoardSheet::penned(Shapes shapes, double width) const {
    for (InkShape& shape : shapes) shape.pen = width * framing.unit;
    return shapes;
}

void BoardSheet::add_if_near(Shapes& shapes, InkShape shape) const {
    if (shape.box().meets(near_)) shapes.push_back(std::move(shape));
}

void BoardSheet::add(Shapes& shapes, const OutlinePtr& outline, Vec center, double size) const {
    add_if_near(shapes, {outline, {center, {size * framing.unit, 0}}});
}

void BoardSheet::add_cell(Shapes& shapes, const Cell& cell) const {
    for (Outline& part : fill_in_parts(cell_outline(board, cell), 1 / framing.scale))
        add_if_near(shapes, {share(std::move(part))});
}

void BoardSheet::add_road(Shapes& shapes, int id, double gap) const {
    for (Outline& part : path_in_parts(road_outline(board.graph, id, gap * framing.unit)))
        add_if_near(shapes, {share(std::move(part))});
}

void BoardSheet::write(Shapes& shapes, const std::string& text, Vec center, double size, double room) {
    if (!is_legible(size) || !near_.meets({center.x, center.y, center.x, center.y})) return;
    const TextLine& line = line_of(text);
    line.set_centered(shapes, center, std::min(size, room / std::max(line.width(), 1.0)) * framing.unit);
}

const TextLine& BoardSheet::line_of(const std::string& text) {
    const auto known = lines_.find(text);
    return known != lines_.end() ? known->second : lines_.emplace(text, font_.shape(text)).first->second;
}

}  // namespace mapbake
