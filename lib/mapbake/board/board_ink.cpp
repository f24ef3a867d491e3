#include "mapbake/board/board_ink.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "mapbake/board/graph_outlines.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/ink/font.hpp"

namespace mapbake {
namespace {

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

/// A player who is called after a colour has it. The others get what is left, in this order.
std::map<std::string_view, Rgb> player_colors(const BoardState& state, std::string_view asker) {
    std::vector<std::pair<std::string_view, Rgb>> left{
        {"red", Rgb::hex(0xd92f32)},    {"blue", Rgb::hex(0x2a6fe0)},   {"white", Rgb::hex(0xffffff)},
        {"orange", Rgb::hex(0xf58a1f)}, {"purple", Rgb::hex(0x8e45c4)}, {"green", Rgb::hex(0x1fae5b)},
        {"pink", Rgb::hex(0xf27fb8)},   {"black", Rgb::hex(0x3b3d47)},  {"yellow", Rgb::hex(0xf7d51d)},
        {"brown", Rgb::hex(0x8a5630)},  {"grey", Rgb::hex(0x9b9da3)},   {"gray", Rgb::hex(0x9b9da3)}};
    std::vector<std::string_view> names;
    for (const auto& [name, held] : state.players()) names.push_back(name);
    if (!asker.empty()) names.push_back(asker);
    std::map<std::string_view, Rgb> colors;
    for (const bool is_by_name : {true, false}) {
        for (const std::string_view name : names) {
            const auto own = std::ranges::find_if(left, [&](const auto& entry) {
                return is_by_name ? equals_ignoring_case(entry.first, name) : entry.first != "gray";
            });
            if (own != left.end() && colors.emplace(name, own->second).second) left.erase(own);
            if (!is_by_name) colors.emplace(name, generated_color(name));
        }
    }
    return colors;
}

OutlinePtr polygon_of(std::initializer_list<Vec> corners) {
    Outline outline;
    outline.add_polygon({corners.begin(), corners.size()});
    return share(std::move(outline));
}

OutlinePtr rectangle_of(const Box& box, double corner_radius = 0) {
    Outline outline;
    outline.add_rectangle(box, corner_radius);
    return share(std::move(outline));
}

using Shapes = std::vector<InkShape>;

constexpr double id_size = 0.13;

/// Sizes are in units of the framing, unless they say otherwise.
class BoardArtist {
public:
    BoardArtist(const Board& board, const BoardState& state, const BoardHighlight& highlight,
                const BoardFraming& framing)
        : board_(board),
          graph_(board.graph),
          state_(state),
          highlight_(highlight),
          framing_(framing),
          unit_(framing.unit),
          near_(framing.shown.grown(framing.unit)),
          colors_(player_colors(state, highlight.player)) {}

    Ink draw() {
        lay(hues::ocean, {{rectangle_of(framing_.shown.grown(1))}});
        draw_ground();
        draw_numbers();
        draw_glow();
        for (const auto& [name, held] : state_.players()) draw_roads(name, held);
        draw_free_roads();
        for (const auto& [name, held] : state_.players()) draw_settlements(name, held);
        draw_ids();
        draw_footer();
        return std::move(ink_);
    }

private:
    void lay(Rgb color, Shapes shapes, double opacity = 1, std::string title = {}) {
        if (!shapes.empty()) ink_.push_back({color, opacity, std::move(shapes), std::move(title)});
    }

    [[nodiscard]] Shapes penned(Shapes shapes, double width) const {
        for (InkShape& shape : shapes) shape.pen = width * unit_;
        return shapes;
    }

    void add(Shapes& shapes, InkShape shape) const {
        if (shape.box().meets(near_)) shapes.push_back(std::move(shape));
    }

    void add(Shapes& shapes, const OutlinePtr& outline, Vec center, double size) const {
        add(shapes, {outline, {center, {size * unit_, 0}}});
    }

    [[nodiscard]] bool is_legible(double size) const { return size * unit_ * framing_.scale >= 4; }
    [[nodiscard]] bool is_near(Vec at) const { return near_.meets({at.x, at.y, at.x, at.y}); }

    const TextLine& line_of(const std::string& text) {
        const auto known = lines_.find(text);
        return known != lines_.end() ? known->second : lines_.emplace(text, font_.shape(text)).first->second;
    }

    /// Smaller than `size` if it would be wider than `room`.
    void write(Shapes& shapes, const std::string& text, Vec center, double size, double room) {
        if (!is_legible(size) || !is_near(center)) return;
        const TextLine& line = line_of(text);
        line.set_centered(shapes, center, std::min(size, room / std::max(line.width(), 1.0)) * unit_);
    }

    template <class Ids>
    [[nodiscard]] Shapes road_shapes(const Ids& roads, double gap) const {
        Shapes shapes;
        for (const int road : roads) {
            for (Outline& part : path_in_parts(road_outline(graph_, road, gap * unit_)))
                add(shapes, {share(std::move(part))});
        }
        return shapes;
    }

    void add_cell(Shapes& shapes, const Cell& cell) const {
        for (Outline& part : fill_in_parts(cell_outline(board_, cell), 1 / framing_.scale))
            add(shapes, {share(std::move(part))});
    }

    [[nodiscard]] std::pair<Rgb, std::string_view> fill_of(std::size_t index) const {
        const Kind kind = graph_.cells[index].kind;
        if (const int resource = board_.tiles[index].resource; resource >= 0)
            return {board_.resources[resource].color, board_.resources[resource].name};
        if (kind == Kind::land && !board_.owners.empty() && !board_.owners[index].empty())
            return {mix(generated_color(board_.owners[index]), hues::sand, 0.45), board_.owners[index]};
        return {std::array{hues::land, hues::sea, hues::lake, hues::wasteland}.at(static_cast<std::size_t>(kind)),
                name_of(kind)};
    }

    void draw_cells(bool is_wet) {
        std::map<std::string_view, std::pair<Rgb, Shapes>> fills;
        for (std::size_t index = 0; index < graph_.cells.size(); ++index) {
            if (is_water(graph_.cells[index].kind) != is_wet) continue;
            const auto [color, name] = fill_of(index);
            fills[name].first = color;
            add_cell(fills[name].second, graph_.cells[index]);
        }
        for (auto& [name, fill] : fills) lay(fill.first, std::move(fill.second), 1, std::string(name));
    }

    void draw_ground() {
        std::array<std::vector<int>, 3> by_dry_sides;
        for (int id = 0; std::cmp_less(id, graph_.roads.size()); ++id) {
            const auto is_dry = [&](std::uint32_t cell) { return !is_water(graph_.cell(cell).kind); };
            by_dry_sides.at(std::ranges::count_if(graph_.roads[id].cells, is_dry)).push_back(id);
        }
        const double width = graph_.paths.empty() ? 0.15 : 0.045;
        const Shapes coast = road_shapes(by_dry_sides[1], 0);
        draw_cells(true);
        lay(hues::foam, penned(road_shapes(by_dry_sides[0], 0), 0.03), 0.22);
        for (const double reach : {0.7, 0.35}) lay(hues::foam, penned(coast, 2 * width + reach), 0.14);
        lay(hues::sand, penned(coast, 2 * width));
        draw_cells(false);
        Shapes shades;
        for (const std::uint32_t id : state_.blocked()) add_cell(shades, graph_.cell(id));
        lay(hues::dark, std::move(shades), 0.35, "blocked");
        const Shapes inland = road_shapes(by_dry_sides[2], 0);
        Shapes all = coast;
        all.insert(all.end(), inland.begin(), inland.end());
        if (graph_.paths.empty()) lay(hues::dark, penned(all, width + 0.05), 0.16);
        lay(hues::sand, penned(all, width));
    }

    /// The radius of a cell's number: smaller in a small province.
    [[nodiscard]] double token_radius(const Cell& cell) const {
        double radius = 0.33;
        for (const int site : cell.sites)
            radius = std::min(radius, 0.6 * length(graph_.sites[site].position - cell.center) / unit_);
        return std::max(radius, 0.18);
    }

    void draw_numbers() {
        Shapes shadows;
        Shapes tokens;
        Shapes digits;
        std::array<Shapes, 2> names;
        for (std::size_t index = 0; index < graph_.cells.size() && is_legible(0.3); ++index) {
            const Cell& cell = graph_.cells[index];
            const auto [resource, number] = board_.tiles[index];
            if (resource >= 0 && graph_.paths.empty()) {
                const auto& [name, color] = board_.resources[resource];
                const bool is_light = 3 * color.r + 6 * color.g + color.b > 1500;
                write(names.at(is_light ? 0 : 1), name, cell.center + Vec{0, number != 0 ? 0.51 * unit_ : 0}, 0.135,
                      0.85);
            }
            if (number == 0) continue;
            const double radius = token_radius(cell);
            add(shadows, disc_, cell.center + Vec{0, 0.03 * unit_}, radius + 0.015);
            add(tokens, disc_, cell.center, radius);
            write(digits, std::to_string(number), cell.center, 0.9 * radius, 1.5 * radius);
        }
        Shapes yielding;
        for (const std::uint32_t id : highlight_.cells)
            add(yielding, disc_, graph_.cell(id).center, token_radius(graph_.cell(id)) + 0.09);
        lay(hues::dark, std::move(names[0]), 0.8);
        lay(hues::paper, std::move(names[1]));
        lay(hues::dark, penned(yielding, 0.04));
        lay(hues::glow, std::move(yielding));
        lay(hues::dark, std::move(shadows), 0.3);
        lay(hues::paper, std::move(tokens));
        lay(hues::dark, std::move(digits));
        draw_blocks();
    }

    void draw_blocks() {
        Outline sign;
        sign.add_circle({}, 1);
        sign.move_to({-0.707, 0.707});
        sign.line_to({0.707, -0.707});
        const OutlinePtr barred = share(std::move(sign));
        Shapes signs;
        for (const std::uint32_t id : state_.blocked())
            add(signs, barred, graph_.cell(id).center, token_radius(graph_.cell(id)));
        lay(hues::dark, signs, 0.25);
        lay(hues::dark, penned(std::move(signs), 0.055), 1, "blocked");
    }

    void draw_glow() {
        std::vector<int> roads = highlight_.roads;
        std::erase_if(roads, [&](int road) { return !state_.has_road(road); });
        Shapes shapes = penned(road_shapes(roads, 0), road_width_ + 0.22);
        Shapes discs;
        for (const int site : highlight_.sites) {
            if (state_.is_settled(site)) add(discs, disc_, graph_.sites[site].position, 0.37);
        }
        lay(hues::dark, penned(shapes, road_width_ + 0.26));
        lay(hues::dark, penned(discs, 0.04));
        lay(hues::glow, std::move(shapes), 1, highlight_.caption);
        lay(hues::glow, std::move(discs), 1, highlight_.caption);
    }

    void draw_roads(const std::string& player, const Holdings& held) {
        const Shapes shapes = road_shapes(held.roads, 0.17);
        lay(hues::dark, penned(shapes, 1.5 * road_width_));
        lay(colors_.at(player), penned(shapes, road_width_), 1, player);
        if (graph_.paths.empty()) return;
        // Winding roads leave no gaps between them, so their ends get studs.
        Shapes studs;
        for (const int road : held.roads) {
            for (const int site : graph_.roads[road].sites) add(studs, disc_, graph_.sites[site].position, 0.07);
        }
        lay(hues::dark, penned(studs, 0.04));
        lay(hues::paper, std::move(studs));
    }

    void draw_settlements(const std::string& player, const Holdings& held) {
        Shapes shapes;
        for (const int site : held.settlements) add(shapes, house_, graph_.sites[site].position, 0.22);
        for (const int site : held.cities) add(shapes, castle_, graph_.sites[site].position, 0.24);
        lay(hues::dark, penned(shapes, 0.07));
        lay(colors_.at(player), std::move(shapes), 1, player);
    }

    [[nodiscard]] Rgb mark_color() const {
        return highlight_.player.empty() ? hues::glow : colors_.at(highlight_.player);
    }

    void draw_free_roads() {
        std::ranges::copy_if(highlight_.roads, std::back_inserter(free_roads_),
                             [&](int road) { return !state_.has_road(road); });
        const Shapes shapes = road_shapes(free_roads_, 0.17);
        lay(hues::dark, penned(shapes, 1.5 * road_width_));
        lay(mark_color(), penned(shapes, 1.2 * road_width_));
        lay(hues::paper, penned(shapes, 0.6 * road_width_), 1, highlight_.caption);
    }

    using Badges = std::vector<std::pair<Vec, std::int64_t>>;

    void draw_badges(const Badges& badges, double radius, Rgb rim, Rgb face, Rgb text) {
        Shapes rims;
        Shapes faces;
        Shapes digits;
        for (const auto& [center, id] : badges) {
            add(rims, disc_, center, radius);
            add(faces, disc_, center, rim == face ? radius : radius - 0.045);
            write(digits, std::to_string(id), center, id_size, 0.23);
        }
        lay(hues::dark, penned(rims, 0.035));
        lay(rim, std::move(rims));
        lay(face, std::move(faces));
        lay(text, std::move(digits));
    }

    void draw_ids() {
        if (highlight_.shows_ids) draw_all_ids();
        Badges marks;
        for (const int road : free_roads_) marks.emplace_back(road_middle(graph_, road), road);
        for (const int site : highlight_.sites) {
            if (!state_.is_settled(site)) marks.emplace_back(graph_.sites[site].position, site);
        }
        draw_badges(marks, 0.19, mark_color(), hues::paper, hues::dark);
    }

    void draw_all_ids() {
        if (!is_legible(id_size)) throw UsageError("the ids would be too small to read: give --crop, or more --width");
        Badges roads;
        Badges sites;
        Shapes cells;
        for (int id = 0; std::cmp_less(id, graph_.roads.size()); ++id) roads.emplace_back(road_middle(graph_, id), id);
        for (int id = 0; std::cmp_less(id, graph_.sites.size()); ++id)
            sites.emplace_back(graph_.sites[id].position, id);
        for (const Cell& cell : graph_.cells) {
            const double rise =
                graph_.paths.empty() || board_.tile(cell.id).number != 0 ? token_radius(cell) + 0.16 : 0;
            write(cells, fmt::format("#{}", cell.id), cell.center - Vec{0, rise * unit_}, 0.14, 0.8);
        }
        lay(hues::paper, penned(cells, 0.06));
        lay(hues::dark, std::move(cells));
        draw_badges(roads, 0.135, hues::paper, hues::paper, hues::dark);
        draw_badges(sites, 0.135, hues::dark, hues::dark, hues::paper);
    }

    /// The caption at the left, and the players at the right. Here sizes are in heights of a capital.
    void draw_footer() {
        const Box& box = framing_.footer;
        if (box.height() <= 0) return;
        constexpr std::size_t most_players = 12;
        std::vector<std::pair<Rgb, const TextLine*>> keys;
        double keys_width = 0;
        for (const auto& [name, color] : colors_) {
            if (keys.size() < most_players)
                keys_width += keys.emplace_back(color, &line_of(std::string(name))).second->width() + 3.2;
        }
        const TextLine& caption = line_of(highlight_.caption);
        const double size = std::min(0.32 * box.height(), box.width() / (caption.width() + keys_width + 5));
        lay(hues::dark, {{rectangle_of(box.grown(box.height()).moved({0, box.height()}))}});
        Shapes words;
        const double baseline = box.center().y + size / 2;
        caption.set(words, {box.left + 1.6 * size, baseline}, size);
        double x = box.right - keys_width * size;
        for (const auto& [color, line] : keys) {
            const InkShape swatch{disc_, {{x + 0.55 * size, box.center().y}, {0.55 * size, 0}}};
            words.push_back({disc_, {swatch.pose.origin, {0.65 * size, 0}}});
            line->set(words, {x + 1.6 * size, baseline}, size);
            lay(hues::paper, std::exchange(words, {}));
            lay(color, {swatch});
            x += (line->width() + 3.2) * size;
        }
        lay(hues::paper, std::move(words));
    }

    const Board& board_;
    const Graph& graph_;
    const BoardState& state_;
    const BoardHighlight& highlight_;
    const BoardFraming& framing_;
    double unit_;
    /// A traced map's borders wind too much for wide lines.
    double road_width_ = graph_.paths.empty() ? 0.135 : 0.09;
    /// What lies outside this cannot reach the picture.
    Box near_;
    std::map<std::string_view, Rgb> colors_;
    Font font_;
    std::map<std::string, TextLine> lines_;
    std::vector<int> free_roads_;
    Ink ink_;
    OutlinePtr disc_ = rectangle_of({-1, -1, 1, 1}, 1);
    OutlinePtr house_ =
        polygon_of({{0, -1}, {1, -0.05}, {0.7, -0.05}, {0.7, 0.8}, {-0.7, 0.8}, {-0.7, -0.05}, {-1, -0.05}});
    OutlinePtr castle_ = polygon_of({{-1, -0.95},
                                     {-0.56, -0.95},
                                     {-0.56, -0.5},
                                     {-0.22, -0.5},
                                     {-0.22, -0.95},
                                     {0.22, -0.95},
                                     {0.22, -0.5},
                                     {0.56, -0.5},
                                     {0.56, -0.95},
                                     {1, -0.95},
                                     {1, 0.9},
                                     {0.3, 0.9},
                                     {0.3, 0.3},
                                     {0, 0.05},
                                     {-0.3, 0.3},
                                     {-0.3, 0.9},
                                     {-1, 0.9}});
};

}  // namespace

Ink draw_board(const Board& board, const BoardState& state, const BoardHighlight& highlight,
               const BoardFraming& framing) {
    return BoardArtist(board, state, highlight, framing).draw();
}

}  // namespace mapbake
