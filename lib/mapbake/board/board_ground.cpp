#include "mapbake/board/board_ground.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace mapbake {
namespace {

using Shapes = BoardSheet::Shapes;

std::pair<Rgb, std::string_view> fill_of(const Board& board, std::size_t index) {
    const Kind kind = board.graph.cells[index].kind;
    if (const int resource = board.tiles[index].resource; resource >= 0)
        return {board.resources[resource].color, board.resources[resource].name};
    if (kind == Kind::land && !board.owners.empty() && !board.owners[index].empty())
        return {mix(generated_color(board.owners[index]), hues::sand, 0.45), board.owners[index]};
    return {std::array{hues::land, hues::sea, hues::lake, hues::wasteland}.at(static_cast<std::size_t>(kind)),
            name_of(kind)};
}

void draw_cells(BoardSheet& sheet, bool is_wet) {
    const Graph& graph = sheet.board.graph;
    std::map<std::string_view, std::pair<Rgb, Shapes>> fills;
    for (std::size_t index = 0; index < graph.cells.size(); ++index) {
        if (is_water(graph.cells[index].kind) != is_wet) continue;
        const auto [color, name] = fill_of(sheet.board, index);
        fills[name].first = color;
        sheet.add_cell(fills[name].second, graph.cells[index]);
    }
    for (auto& [name, fill] : fills) sheet.lay(fill.first, std::move(fill.second), 1, std::string(name));
}

}  // namespace

void draw_ground(BoardSheet& sheet, const std::set<std::uint32_t>& blocked) {
    const Graph& graph = sheet.board.graph;
    std::array<std::vector<int>, 3> by_dry_sides;
    for (int id = 0; std::cmp_less(id, graph.roads.size()); ++id) {
        const auto is_dry = [&](std::uint32_t cell) { return !is_water(graph.cell(cell).kind); };
        by_dry_sides.at(std::ranges::count_if(graph.roads[id].cells, is_dry)).push_back(id);
    }
    const double width = graph.paths.empty() ? 0.15 : 0.045;
    const Shapes coast = sheet.roads(by_dry_sides[1], 0);
    draw_cells(sheet, true);
    sheet.lay(hues::foam, sheet.penned(sheet.roads(by_dry_sides[0], 0), 0.03), 0.22);
    for (const double reach : {0.7, 0.35}) sheet.lay(hues::foam, sheet.penned(coast, 2 * width + reach), 0.14);
    sheet.lay(hues::sand, sheet.penned(coast, 2 * width));
    draw_cells(sheet, false);
    Shapes shades;
    for (const std::uint32_t id : blocked) sheet.add_cell(shades, graph.cell(id));
    sheet.lay(hues::dark, std::move(shades), 0.35, "blocked");
    const Shapes inland = sheet.roads(by_dry_sides[2], 0);
    Shapes all = coast;
    all.insert(all.end(), inland.begin(), inland.end());
    if (graph.paths.empty()) sheet.lay(hues::dark, sheet.penned(all, width + 0.05), 0.16);
    sheet.lay(hues::sand, sheet.penned(all, width));
}

double token_radius(const BoardSheet& sheet, const Cell& cell) {
    double radius = 0.33;
    for (const int site : cell.sites)
        radius =
            std::min(radius, 0.6 * length(sheet.board.graph.sites[site].position - cell.center) / sheet.framing.unit);
    return std::max(radius, 0.18);
}

void draw_numbers(BoardSheet& sheet, std::span<const std::uint32_t> yielding_cells) {
    const Board& board = sheet.board;
    const Graph& graph = board.graph;
    Shapes shadows;
    Shapes tokens;
    Shapes digits;
    std::array<Shapes, 2> names;
    for (std::size_t index = 0; index < graph.cells.size() && sheet.is_legible(0.3); ++index) {
        const Cell& cell = graph.cells[index];
        const auto [resource, number] = board.tiles[index];
        if (resource >= 0 && graph.paths.empty()) {
            const auto& [name, color] = board.resources[resource];
            const bool is_light = luminance_tenths(color) > 1500;
            sheet.write(names.at(is_light ? 0 : 1), name,
                        cell.center + Vec{0, number != 0 ? 0.51 * sheet.framing.unit : 0}, 0.135, 0.85);
        }
        if (number == 0) continue;
        const double radius = token_radius(sheet, cell);
        sheet.add_disc(shadows, cell.center + Vec{0, 0.03 * sheet.framing.unit}, radius + 0.015);
        sheet.add_disc(tokens, cell.center, radius);
        sheet.write(digits, std::to_string(number), cell.center, 0.9 * radius, 1.5 * radius);
    }
    Shapes yielding;
    for (const std::uint32_t id : yielding_cells)
        sheet.add_disc(yielding, graph.cell(id).center, token_radius(sheet, graph.cell(id)) + 0.09);
    sheet.lay(hues::dark, std::move(names[0]), 0.8);
    sheet.lay(hues::paper, std::move(names[1]));
    sheet.lay(hues::dark, sheet.penned(yielding, 0.04));
    sheet.lay(hues::glow, std::move(yielding));
    sheet.lay(hues::dark, std::move(shadows), 0.3);
    sheet.lay(hues::paper, std::move(tokens));
    sheet.lay(hues::dark, std::move(digits));
}

void draw_blocks(BoardSheet& sheet, const std::set<std::uint32_t>& blocked) {
    const Graph& graph = sheet.board.graph;
    Outline sign;
    sign.add_circle({}, 1);
    sign.move_to({-0.707, 0.707});
    sign.line_to({0.707, -0.707});
    const OutlinePtr barred = share(std::move(sign));
    Shapes signs;
    for (const std::uint32_t id : blocked)
        sheet.add(signs, barred, graph.cell(id).center, token_radius(sheet, graph.cell(id)));
    sheet.lay(hues::dark, signs, 0.25);
    sheet.lay(hues::dark, sheet.penned(std::move(signs), 0.055), 1, "blocked");
}

}  // namespace mapbake
