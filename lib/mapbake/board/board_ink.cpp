#include "mapbake/board/board_ink.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "mapbake/board/board_ground.hpp"
#include "mapbake/board/graph_outlines.hpp"
#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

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

constexpr double id_size = 0.13;

/// Draws the pieces, the marks and the footer. Sizes are in units of the framing, unless they say otherwise.
class BoardArtist {
    using Shapes = BoardSheet::Shapes;

public:
    BoardArtist(const Board& board, const BoardState& state, const BoardHighlight& highlight,
                const BoardFraming& framing, const Font& font)
        : sheet_(board, framing, font),
          graph_(board.graph),
          state_(state),
          highlight_(highlight),
          colors_(player_colors(state, highlight.player)) {}

    Ink draw() {
        sheet_.lay(hues::ocean, {{rectangle_of(sheet_.framing.shown.grown(1))}});
        draw_ground(sheet_, state_.blocked());
        draw_numbers(sheet_, highlight_.cells);
        draw_blocks(sheet_, state_.blocked());
        draw_glow();
        for (const auto& [name, held] : state_.players()) draw_roads(name, held);
        draw_free_roads();
        for (const auto& [name, held] : state_.players()) draw_settlements(name, held);
        draw_ids();
        draw_footer();
        return sheet_.take();
    }

private:
    void draw_glow() {
        std::vector<int> roads = highlight_.roads;
        std::erase_if(roads, [&](int road) { return !state_.has_road(road); });
        Shapes shapes = sheet_.penned(sheet_.roads(roads, 0), road_width_ + 0.22);
        Shapes discs;
        for (const int site : highlight_.sites) {
            if (state_.is_settled(site)) sheet_.add_disc(discs, graph_.sites[site].position, 0.37);
        }
        sheet_.lay(hues::dark, sheet_.penned(shapes, road_width_ + 0.26));
        sheet_.lay(hues::dark, sheet_.penned(discs, 0.04));
        sheet_.lay(hues::glow, std::move(shapes), 1, highlight_.caption);
        sheet_.lay(hues::glow, std::move(discs), 1, highlight_.caption);
    }

    void draw_roads(const std::string& player, const Holdings& held) {
        const Shapes shapes = sheet_.roads(held.roads, 0.17);
        sheet_.lay(hues::dark, sheet_.penned(shapes, 1.5 * road_width_));
        sheet_.lay(colors_.at(player), sheet_.penned(shapes, road_width_), 1, player);
        if (graph_.paths.empty()) return;
        // Winding roads leave no gaps between them, so their ends get studs.
        Shapes studs;
        for (const int road : held.roads) {
            for (const int site : graph_.roads[road].sites) sheet_.add_disc(studs, graph_.sites[site].position, 0.07);
        }
        sheet_.lay(hues::dark, sheet_.penned(studs, 0.04));
        sheet_.lay(hues::paper, std::move(studs));
    }

    void draw_settlements(const std::string& player, const Holdings& held) {
        Shapes shapes;
        for (const int site : held.settlements) sheet_.add(shapes, house_, graph_.sites[site].position, 0.22);
        for (const int site : held.cities) sheet_.add(shapes, castle_, graph_.sites[site].position, 0.24);
        sheet_.lay(hues::dark, sheet_.penned(shapes, 0.07));
        sheet_.lay(colors_.at(player), std::move(shapes), 1, player);
    }

    [[nodiscard]] Rgb mark_color() const {
        return highlight_.player.empty() ? hues::glow : colors_.at(highlight_.player);
    }

    void draw_free_roads() {
        std::ranges::copy_if(highlight_.roads, std::back_inserter(free_roads_),
                             [&](int road) { return !state_.has_road(road); });
        const Shapes shapes = sheet_.roads(free_roads_, 0.17);
        sheet_.lay(hues::dark, sheet_.penned(shapes, 1.5 * road_width_));
        sheet_.lay(mark_color(), sheet_.penned(shapes, 1.2 * road_width_));
        sheet_.lay(hues::paper, sheet_.penned(shapes, 0.6 * road_width_), 1, highlight_.caption);
    }

    using Badges = std::vector<std::pair<Vec, std::int64_t>>;

    void draw_badges(const Badges& badges, double radius, Rgb rim, Rgb face, Rgb text) {
        Shapes rims;
        Shapes faces;
        Shapes digits;
        for (const auto& [center, id] : badges) {
            sheet_.add_disc(rims, center, radius);
            sheet_.add_disc(faces, center, rim == face ? radius : radius - 0.045);
            sheet_.write(digits, std::to_string(id), center, id_size, 0.23);
        }
        sheet_.lay(hues::dark, sheet_.penned(rims, 0.035));
        sheet_.lay(rim, std::move(rims));
        sheet_.lay(face, std::move(faces));
        sheet_.lay(text, std::move(digits));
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
        if (!sheet_.is_legible(id_size)) throw UsageError("the ids would be too small to read", "ids-too-small");
        Badges roads;
        Badges sites;
        Shapes cells;
        for (int id = 0; std::cmp_less(id, graph_.roads.size()); ++id) roads.emplace_back(road_middle(graph_, id), id);
        for (int id = 0; std::cmp_less(id, graph_.sites.size()); ++id)
            sites.emplace_back(graph_.sites[id].position, id);
        for (const Cell& cell : graph_.cells) {
            const double rise =
                graph_.paths.empty() || sheet_.board.tile(cell.id).number != 0 ? token_radius(sheet_, cell) + 0.16 : 0;
            sheet_.write(cells, fmt::format("#{}", cell.id), cell.center - Vec{0, rise * sheet_.framing.unit}, 0.14,
                         0.8);
        }
        sheet_.lay(hues::paper, sheet_.penned(cells, 0.06));
        sheet_.lay(hues::dark, std::move(cells));
        draw_badges(roads, 0.135, hues::paper, hues::paper, hues::dark);
        draw_badges(sites, 0.135, hues::dark, hues::dark, hues::paper);
    }

    /// The caption at the left, and the players at the right. Here sizes are in heights of a capital.
    void draw_footer() {
        const Box& box = sheet_.framing.footer;
        if (box.height() <= 0) return;
        constexpr std::size_t most_players = 12;
        std::vector<std::pair<Rgb, const TextLine*>> keys;
        double keys_width = 0;
        for (const auto& [name, color] : colors_) {
            if (keys.size() < most_players)
                keys_width += keys.emplace_back(color, &sheet_.line_of(std::string(name))).second->width() + 3.2;
        }
        const TextLine& caption = sheet_.line_of(highlight_.caption);
        const double size = std::min(0.32 * box.height(), box.width() / (caption.width() + keys_width + 5));
        sheet_.lay(hues::dark, {{rectangle_of(box.grown(box.height()).moved({0, box.height()}))}});
        Shapes words;
        const double baseline = box.center().y + size / 2;
        caption.set(words, {box.left + 1.6 * size, baseline}, size);
        double x = box.right - keys_width * size;
        for (const auto& [color, line] : keys) {
            const InkShape swatch{sheet_.disc, {{x + 0.55 * size, box.center().y}, {0.55 * size, 0}}};
            words.push_back({sheet_.disc, {swatch.pose.origin, {0.65 * size, 0}}});
            line->set(words, {x + 1.6 * size, baseline}, size);
            sheet_.lay(hues::paper, std::exchange(words, {}));
            sheet_.lay(color, {swatch});
            x += (line->width() + 3.2) * size;
        }
        sheet_.lay(hues::paper, std::move(words));
    }

    BoardSheet sheet_;
    const Graph& graph_;
    const BoardState& state_;
    const BoardHighlight& highlight_;
    /// A traced map's borders wind too much for wide lines.
    double road_width_ = graph_.paths.empty() ? 0.135 : 0.09;
    std::map<std::string_view, Rgb> colors_;
    std::vector<int> free_roads_;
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
               const BoardFraming& framing, const Font& font) {
    return BoardArtist(board, state, highlight, framing, font).draw();
}

}  // namespace mapbake
