#pragma once

#include "levels.hpp"

namespace mapbake::generator {

struct TwoTones {
    int dark = 0;
    int middle = 0;
    int light = 0;
    /// The share of the rarer one.
    double lesser_share = 0;
    /// The dark one is flat, and the light one has hills on it.
    bool has_hills = false;
    /// No third tone lies between them.
    bool is_clean = true;
};

/// How often each level is among the opaque pixels, and what that says of where the coast is.
class Histogram {
public:
    explicit Histogram(const Levels& levels);

    /// Nothing but noise varies.
    [[nodiscard]] bool is_uniform() const { return highest_ - lowest_ <= (is_lossy_ ? 4 : 0); }
    /// If it is a mask, with any soft edges and noise.
    [[nodiscard]] std::optional<TwoTones> find_two_tones() const;
    /// The level of a flat sea, or that just under the coastal plains.
    [[nodiscard]] std::optional<int> find_sea_level() const;
    /// The level just under a flat sea that is lighter than all the land.
    [[nodiscard]] std::optional<int> find_light_sea() const;
    [[nodiscard]] int quantile(double share) const;

private:
    /// The share of the levels from `first` to `last`, which may be out of range.
    [[nodiscard]] double share(int first, int last) const;
    [[nodiscard]] double share_near(int level, int reach) const { return share(level - reach, level + reach); }
    [[nodiscard]] std::optional<int> find_plains() const;

    /// The share of the levels below each.
    std::vector<double> below_;
    int lowest_ = 0;
    int highest_ = 0;
    int commonest_ = 0;
    /// What one of 256 greys is to this picture's range.
    int step_ = 1;
    bool is_lossy_;
};

}  // namespace mapbake::generator
