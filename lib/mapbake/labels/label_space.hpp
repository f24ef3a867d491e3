#pragma once

#include <span>
#include <vector>

#include "mapbake/labels/parts.hpp"

namespace mapbake {

struct Disc {
    Vec center;
    double radius = 0;
};

/// Where one part's name may lie, on a grid of cells: on its land, and across its bays and straits, but in no cell that
/// holds other land.
class LabelSpace {
public:
    /// The most that a name's space reaches beyond the part's box.
    static double overhang(const Part& part);

    /// Cells are `cell` pixels wide. `taken` is where other names lie. With `has_slack` the space reaches a little way
    /// out to sea.
    LabelSpace(const Territories& territories, const Part& part, int cell, std::span<const Disc> taken, bool has_slack);

    /// Whether slack could make any difference.
    [[nodiscard]] bool has_shore() const;

    /// Equal for equal spaces.
    [[nodiscard]] std::uint64_t fingerprint() const;
    /// Finds the clearances. Call it before the functions below.
    void measure();

    /// Positions and lengths are in cells, and a cell's centre has whole coordinates.
    /// It has no default values, since arrays of it are made by the thousand.
    struct Sample {
        double clearance;
        bool is_own;
    };
    [[nodiscard]] Sample at(Vec point) const {
        if (!(point.x > 0 && point.y > 0 && point.x < width_ - 1 && point.y < height_ - 1)) return {};
        const auto x = static_cast<int>(point.x);
        const auto y = static_cast<int>(point.y);
        const std::int16_t* near = &distances_[y * width_ + x];
        const double upper = near[0] + (near[1] - near[0]) * (point.x - x);
        const double lower = near[width_] + (near[width_ + 1] - near[width_]) * (point.x - x);
        return {(upper + (lower - upper) * (point.y - y)) * (1.0 / straight) - margin_,
                cells_[y * width_ + x] == Cell::own};
    }
    /// Up to `count` points that are deep inside and far apart, the deepest first.
    [[nodiscard]] std::vector<Vec> deep_points(int count) const;
    /// The diagonal of the part's box.
    [[nodiscard]] double extent() const { return extent_; }

    [[nodiscard]] int cell() const { return cell_; }
    [[nodiscard]] Vec in_pixels(Vec point) const {
        return Vec{left_ + 0.5 * cell_, top_ + 0.5 * cell_} + point * cell_;
    }

private:
    enum class Cell : std::uint8_t { open, own, barred };
    /// A step to the next cell, and a diagonal one.
    static constexpr int straight = 12;
    static constexpr int diagonal = 16;

    void mark(const RowSpan& span, Cell cell);
    void distance_transform();

    int cell_;
    double extent_;
    /// From a barred cell's centre to its edge, and on past the line of a border.
    double margin_;
    /// Gaps of twice the bridge are closed, and the slack is added all round.
    int bridge_;
    int slack_;
    int left_;
    int top_;
    int width_;
    int height_;
    std::vector<Cell> cells_;
    std::vector<std::int16_t> distances_;
};

}  // namespace mapbake
