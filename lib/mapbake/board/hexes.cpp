#include "mapbake/board/hexes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "mapbake/core/error.hpp"

namespace mapbake {
namespace {

void check_hex_count(std::int64_t count) {
    if (count > hex_limits::hexes)
        throw UsageError(fmt::format("the board would have {} hexes; the limit is {}", count, hex_limits::hexes));
}

/// Its ring, and how far round that it is.
std::pair<int, int> spiral_rank(Axial at) {
    const int ring = std::max({std::abs(at.q), std::abs(at.r), std::abs(at.q + at.r)});
    int sixths = 0;
    // Turn it back until it is on the ring's first side.
    for (; ring > 0 && (at.r != -ring || at.q == ring); ++sixths) at = {at.q + at.r, -at.q};
    return {ring, sixths * ring + at.q};
}

}  // namespace

std::vector<Hex> ring_hexes(int rings) {
    if (rings < 0 || rings > hex_limits::rings)
        throw UsageError(fmt::format("a board has from 0 to {} rings, not {}", hex_limits::rings, rings));
    std::vector<Hex> hexes(1);
    hexes.reserve(3 * rings * (rings + 1) + 1);
    for (int ring = 1; ring <= rings; ++ring) {
        Axial at{0, -ring};
        for (int step = 0; step < 6 * ring; ++step)
            hexes.push_back({std::exchange(at, at + hex_steps.at((step / ring + 1) % 6))});
    }
    return hexes;
}

Axial grid_place(int column, int row, Orientation orientation) {
    return orientation == Orientation::pointy ? Axial{column - row / 2, row} : Axial{column, row - column / 2};
}

std::vector<Hex> rectangle_hexes(int columns, int rows, Orientation orientation) {
    if (std::min(columns, rows) < 1 || std::max(columns, rows) > hex_limits::side)
        throw UsageError(fmt::format("a rectangle has from 1 to {} columns and rows", hex_limits::side));
    check_hex_count(columns * rows);
    std::vector<Hex> hexes;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) hexes.push_back({grid_place(column, row, orientation)});
    }
    return hexes;
}

void add_sea(std::vector<Hex>& hexes) {
    const HexIndex index(hexes);
    std::vector<bool> is_added(index.slot_count());
    std::vector<Hex> sea;
    for (const Hex& hex : hexes) {
        for (const Axial step : hex_steps) {
            const Axial place = hex.at + step;
            if (is_water(hex.kind) || index.id_at(place) != 0 || is_added[index.slot_of(place)]) continue;
            is_added[index.slot_of(place)] = true;
            sea.push_back({place, Kind::sea});
        }
    }
    check_hex_count(std::ssize(hexes) + std::ssize(sea));
    std::ranges::sort(sea, {}, [](const Hex& hex) { return spiral_rank(hex.at); });
    hexes.insert(hexes.end(), sea.begin(), sea.end());
}

HexIndex::HexIndex(std::span<const Hex> hexes) {
    if (hexes.empty()) throw UsageError("a board needs a hex");
    check_hex_count(std::ssize(hexes));
    least_ = most_ = hexes[0].at;
    for (const auto& [at, kind] : hexes) {
        least_ = {std::min(least_.q, at.q), std::min(least_.r, at.r)};
        most_ = {std::max(most_.q, at.q), std::max(most_.r, at.r)};
    }
    constexpr int farthest = 2 * hex_limits::side;
    if (std::min(least_.q, least_.r) < -farthest || std::max(most_.q, most_.r) > farthest)
        throw UsageError(fmt::format("a hex's coordinates must be from -{0} to {0}", farthest));
    least_ = least_ + Axial{-1, -1};
    most_ = most_ + Axial{1, 1};
    ids_.resize(slot_of(most_) + 1);
    std::uint32_t id = 0;
    for (const auto& [at, kind] : hexes) {
        if (std::exchange(ids_[slot_of(at)], ++id) != 0)
            throw UsageError(fmt::format("two hexes are at {},{}", at.q, at.r));
    }
}

}  // namespace mapbake
