#include "mapbake/vector/trace/lattice.hpp"

#include <algorithm>
#include <bit>

namespace mapbake::tracing {
namespace {

bool is_before(Point a, Point b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

/// Which two pixels around a corner with four borders are joined. Thin diagonal provinces stay in one piece so.
enum class Diagonal : std::uint8_t { none, falling, rising };

/// A corner of the grid at which a run above or below it ends. Between two of these on a line, a border is straight.
struct Node {
    std::uint16_t x = 0;
    /// A bit for each direction in which a border leaves, and for each that has been walked.
    std::uint8_t exits = 0;
    std::uint8_t walked = 0;
    bool is_junction = false;
    Diagonal joined = Diagonal::none;
    /// The nodes at the other ends of its upright borders. Those to its sides are next to it in the list.
    int north = 0;
    int south = 0;
};

constexpr unsigned south_exit = 2;
constexpr unsigned all_exits = 15;

class Walker {
public:
    Walker(const RunImage& lookup, bool wrap) : lookup_(lookup), width_(lookup.width()), height_(lookup.height()) {
        lattice_.borders = {.width = width_, .height = height_, .wrap = wrap};
    }

    Lattice walk() {
        nodes_.reserve(2 * (lookup_.runs().size() + height_) + 1);
        for (int y = 0; y <= height_; ++y) add_line(y);
        lattice_.steps.resize(step_count_ + 32);
        auto& junctions = lattice_.borders.junctions;
        lattice_.true_junctions = static_cast<int>(junctions.size());
        for (int junction = 0; junction < lattice_.true_junctions; ++junction) {
            const Node& node = nodes_[junction_nodes_[junction]];
            for (int direction = 0; direction < 4; ++direction) {
                const bool is_open = ((node.exits & ~node.walked) >> direction & 1U) != 0;
                if (is_open && label(junctions[junction] + left_pixel(direction)) != outside)
                    walk_arc(junction, junction_nodes_[junction], direction);
            }
        }
        for (int index = 0, y = -1; index < std::ssize(nodes_); ++index) {
            const Node& node = nodes_[index];
            y += static_cast<int>(node.x == 0);
            if ((node.exits & ~node.walked & south_exit) == 0) continue;
            junctions.push_back({node.x, y});
            walk_arc(static_cast<int>(junctions.size()) - 1, index, 1);
        }
        lattice_.steps.resize(step_count_);
        return std::move(lattice_);
    }

private:
    [[nodiscard]] std::uint32_t label(Point pixel) const {
        return pixel.x < 0 || pixel.y < 0 || pixel.x >= width_ || pixel.y >= height_ ? outside
                                                                                     : lookup_.at(pixel.x, pixel.y);
    }

    /// The labels above and below a line.
    struct Sides {
        std::uint32_t above = outside;
        std::uint32_t below = outside;
    };

    [[nodiscard]] Diagonal joined_diagonal(Point corner, Sides left, Sides right) const {
        const bool can_fall = left.above == right.below;
        const bool can_rise = right.above == left.below;
        if (!can_fall || !can_rise)
            return can_fall ? Diagonal::falling : (can_rise ? Diagonal::rising : Diagonal::none);
        // On a chessboard, the province with fewer pixels nearby is the thin one.
        int lead = 0;
        for (int i = 0; i < 16; ++i) {
            const std::uint32_t nearby = label(corner + Point{i % 4 - 2, i / 4 - 2});
            lead += static_cast<int>(nearby == left.above) - static_cast<int>(nearby == right.above);
        }
        return lead <= 0 ? Diagonal::falling : Diagonal::rising;
    }

    void add_line(int y) {
        const Run beyond{width_, outside};
        const auto upper = y > 0 ? lookup_.row(y - 1) : std::span(&beyond, 1);
        const auto lower = y < height_ ? lookup_.row(y) : std::span(&beyond, 1);
        // Both sides of a seam are cut at the same places, so that each piece has one province across it.
        const bool cuts_sides = y == 0 || y == height_ ||
                                (lattice_.borders.wrap && (upper.front().value != lower.front().value ||
                                                           upper.back().value != lower.back().value));

        // The borders that come down to this line do so in the order in which they left the last. Every node is
        // written to both lists, but only one with such a border moves on in them: a branch would be a guess.
        from_north_.swap(to_south_);
        to_south_.resize(lower.size() + 2);
        const int* from_north = from_north_.data();
        int* to_south = to_south_.data();
        Sides left;
        const auto add_node = [&](int x, Sides right) {
            const int index = static_cast<int>(nodes_.size());
            const unsigned goes_east = right.above != right.below ? 1 : 0;
            const unsigned goes_south = left.below != right.below ? 1 : 0;
            const unsigned goes_west = left.above != left.below ? 1 : 0;
            const unsigned goes_north = left.above != right.above ? 1 : 0;
            Node& node = nodes_.emplace_back();
            node.x = static_cast<std::uint16_t>(x);
            node.exits = static_cast<std::uint8_t>(goes_east | goes_south << 1U | goes_west << 2U | goes_north << 3U);
            node.north = *from_north;
            nodes_[node.north].south = index;
            from_north += goes_north;
            *to_south = index;
            to_south += goes_south;
            step_count_ += goes_south;
            if (node.exits == all_exits) node.joined = joined_diagonal({x, y}, left, right);
            left = right;
            const bool is_fork = goes_east + goes_south + goes_west + goes_north > 2 && node.joined == Diagonal::none;
            node.is_junction = is_fork || (cuts_sides && (x == 0 || x == width_));
            if (!node.is_junction) return;
            lattice_.borders.junctions.push_back({x, y});
            junction_nodes_.push_back(index);
        };
        for_each_overlap(upper, lower, [&](int start, int end, auto above, auto below) {
            step_count_ += (end - start) * static_cast<int>(above != below);
            add_node(start, {above, below});
        });
        add_node(width_, {});
    }

    void walk_arc(int junction, int first_node, int direction) {
        const Point start = lattice_.borders.junctions[junction];
        const Point beyond = start + left_pixel(direction + 1);
        Arc arc{junction, junction, label(start + left_pixel(direction)), label(beyond)};
        if (lattice_.borders.wrap && arc.right == outside) arc.across = label({(beyond.x + width_) % width_, beyond.y});

        const int first_direction = direction;
        Step* steps = &lattice_.steps[lattice_.first_steps.back()];
        int index = first_node;
        do {
            Node& from = nodes_[index];
            index = std::array{index + 1, from.south, index - 1, from.north}[direction];
            Node& to = nodes_[index];
            const unsigned way_back = 1U << direction_of(direction + 2);
            from.walked |= static_cast<std::uint8_t>(1U << direction);
            to.walked |= static_cast<std::uint8_t>(way_back);
            const int count = std::max(std::abs(to.x - from.x), 1);
            fill_run(steps, 0, count, static_cast<Step>(direction));
            *steps |= from.joined != Diagonal::none ? shares_cell : 0;
            steps += count;
            if (to.is_junction) {
                arc.to = static_cast<int>(std::ranges::lower_bound(junction_nodes_, index) - junction_nodes_.begin());
                break;
            }
            if (to.joined == Diagonal::none) {
                direction = std::countr_zero(to.exits & ~way_back);
            } else {
                direction = to.joined == Diagonal::falling ? direction ^ 1 : 3 - direction;
            }
        } while (index != first_node || direction != first_direction);
        lattice_.borders.arcs.push_back(arc);
        lattice_.first_steps.push_back(steps - lattice_.steps.data());
    }

    const RunImage& lookup_;
    int width_;
    int height_;
    /// In reading order.
    std::vector<Node> nodes_;
    std::vector<int> junction_nodes_;
    std::vector<int> from_north_;
    std::vector<int> to_south_{0};
    std::size_t step_count_ = 0;
    Lattice lattice_;
};

}  // namespace

int Lattice::junction_at(Point corner) const {
    const auto first = borders.junctions.begin();
    return static_cast<int>(std::lower_bound(first, first + true_junctions, corner, is_before) - first);
}

Lattice walk_lattice(const RunImage& lookup, bool wrap) {
    return Walker(lookup, wrap).walk();
}

}  // namespace mapbake::tracing
