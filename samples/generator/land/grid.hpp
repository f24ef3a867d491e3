#pragma once

#include <algorithm>
#include <vector>

namespace mapbake::generator {

template <class T>
class Grid {
public:
    Grid() = default;
    Grid(int width, int height, T value = {})
        : width_(width), height_(height), values_(static_cast<std::size_t>(width) * height, value) {}

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    T& at(int x, int y) { return values_[static_cast<std::size_t>(y) * width_ + x]; }
    [[nodiscard]] const T& at(int x, int y) const { return values_[static_cast<std::size_t>(y) * width_ + x]; }
    /// Beyond the grid, the nearest in it.
    [[nodiscard]] const T& nearest(int x, int y) const {
        return at(std::clamp(x, 0, width_ - 1), std::clamp(y, 0, height_ - 1));
    }

    /// Calls `visit(x, y, value)` in reading order.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) visit(x, y, at(x, y));
        }
    }

private:
    int width_ = 0;
    int height_ = 0;
    std::vector<T> values_;
};

}  // namespace mapbake::generator
