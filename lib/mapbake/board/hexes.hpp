#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "mapbake/core/kind.hpp"

/// Which hexes a board has. A list of them is in the order of their ids, which count from 1.
namespace mapbake {

/// Past these, UsageError or InputError is thrown. The most hexes are as many as keep board.json a readable size.
namespace hex_limits {
constexpr int rings = 600;
constexpr int hexes = 1'100'000;
/// The columns or the rows of a rectangle or a shape.
constexpr int side = 2000;
}  // namespace hex_limits

/// Whether a corner or a side is at the top. A flat board is the pointy one, turned clockwise by 30 degrees.
enum class Orientation { pointy, flat };

/// Axial coordinates: on a pointy board, q grows to the right, and r down and to the right.
struct Axial {
    int q = 0;
    int r = 0;

    friend Axial operator+(Axial a, Axial b) { return {a.q + b.q, a.r + b.r}; }
    bool operator==(const Axial&) const = default;
};

/// Clockwise, from the upper right one on a pointy board.
inline constexpr std::array<Axial, 6> hex_steps{{{1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}}};

struct Hex {
    Axial at;
    Kind kind = Kind::land;

    bool operator==(const Hex&) const = default;
};

/// A centre, and then each ring clockwise.
std::vector<Hex> ring_hexes(int rings);

/// In reading order.
std::vector<Hex> rectangle_hexes(int columns, int rows, Orientation orientation);

/// A place in an upright grid, whose odd rows stand half a hex to the right; or, if flat, whose odd columns stand half
/// a hex lower. Neither number is negative.
Axial grid_place(int column, int row, Orientation orientation);

/// Appends sea at every empty place beside land. Round rings, it has the ids of one more ring.
void add_sea(std::vector<Hex>& hexes);

/// Finds hexes by their places.
class HexIndex {
public:
    /// Throws UsageError if there are none, too many, or two in one place.
    explicit HexIndex(std::span<const Hex> hexes);

    /// The id of the hex at `place`, which may be anywhere; or 0.
    [[nodiscard]] std::uint32_t id_at(Axial place) const {
        const bool is_inside = place.q >= least_.q && place.q <= most_.q && place.r >= least_.r && place.r <= most_.r;
        return is_inside ? ids_[slot_of(place)] : 0;
    }

    /// The hexes' places, and those beside them, each have a number below `slot_count`.
    [[nodiscard]] std::size_t slot_of(Axial place) const {
        return static_cast<std::size_t>(place.r - least_.r) * (most_.q - least_.q + 1) + (place.q - least_.q);
    }
    [[nodiscard]] std::size_t slot_count() const { return ids_.size(); }

private:
    Axial least_;
    Axial most_;
    std::vector<std::uint32_t> ids_;
};

}  // namespace mapbake
