#pragma once

#include <bit>

#include "mapbake/model/geometry.hpp"
#include "noise.hpp"
#include "ridges.hpp"
#include "terrain.hpp"

namespace mapbake::generator {

/// What shapes the provinces of land or of sea. Each thread needs its own copy.
class Ground {
public:
    /// Provinces are about `width` across, on a map whose longer side is `span`. `ridges` may be null.
    Ground(int seed, bool is_land, int span, double width, const Ridges* ridges)
        : is_land_(is_land),
          scale_(1.0 / span),
          width_(width),
          ridges_(ridges),
          obstacles_(
              seed * 16 + 6, std::max(static_cast<int>(span / width * (is_land ? 2.6 : 1.2)), 1),
              is_land ? std::clamp(static_cast<int>(std::bit_width(static_cast<unsigned>(width / 8))) + 1, 1, 6) : 1,
              0.92),
          wealth_(seed * 16 + 7, std::max(static_cast<int>(span / width / 9), 2), 2, 0.5) {}

    /// A free plot, with its cost. Land has borders that wander and keep to ridges, and the sea has calm ones.
    Plot plot_at(int x, int y) {
        // The noise takes most of the time, and hardly differs from one pixel to the next.
        const Point sample{x & (width_ > 100 || !is_land_ ? ~3 : ~1), y};
        if (sample != sample_) noise_ = obstacles_.at(sample.x * scale_, y * scale_);
        sample_ = sample;
        if (!is_land_) return Plot::of_land(0.8 + 0.15 * noise_);
        if (ridges_ == nullptr) return Plot::of_land(0.46 + 0.62 * noise_);
        const double ridge = ridges_->at(x, y);
        return Plot::of_land(0.36 + 0.46 * noise_ * (1 - std::abs(ridge)) + ridge * (ridge > 0 ? 0.68 : 0.2));
    }

    /// How many provinces fit in an area there, against the usual. They are small on coasts and in rich land.
    double density_at(int x, int y, double shore_distance) {
        const double remoteness = shore_distance / (shore_distance + (is_land_ ? 2 : 0.7) * width_);
        const double room =
            is_land_ ? 0.9 + 0.45 * remoteness - 0.3 * wealth_.at(x * scale_, y * scale_) : 0.6 + remoteness;
        return 1 / (room * room);
    }

private:
    bool is_land_;
    double scale_;
    double width_;
    const Ridges* ridges_;
    Noise obstacles_;
    Noise wealth_;
    Point sample_{-1, -1};
    double noise_ = 0;
};

}  // namespace mapbake::generator
