#include "histogram.hpp"

#include <numeric>

#include "land.hpp"

namespace mapbake::generator {

Histogram::Histogram(const Levels& levels) : is_lossy_(levels.is_lossy) {
    const auto [width, height, format] = levels.image.shape();
    std::vector<std::int64_t> counts(format == PixelFormat::gray8 ? 256 : 65536);
    const int stride = static_cast<int>(levels.image.shape().pixels() / 4'000'000) + 1;
    const Run whole{width, 1};
    for (int y = 0; y < height; y += stride) {
        int x = 0;
        for (const Run& run : levels.opaque ? levels.opaque->row(y) : std::span(&whole, 1)) {
            for (; x < run.end && run.value != 0; ++x) ++counts[level_at(levels.image, x, y)];
            x = run.end;
        }
    }
    commonest_ = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
    const auto total = static_cast<double>(std::max<std::int64_t>(std::reduce(counts.begin(), counts.end()), 1));
    lowest_ = highest_ = commonest_;
    below_.push_back(0);
    std::int64_t sum = 0;
    for (int level = 0; level < std::ssize(counts); ++level) {
        below_.push_back(static_cast<double>(sum += counts[level]) / total);
        if (counts[level] == 0) continue;
        lowest_ = std::min(lowest_, level);
        highest_ = std::max(highest_, level);
    }
    step_ = (highest_ - lowest_) / 256 + 1;
}

double Histogram::share(int first, int last) const {
    const auto below = [&](int level) { return below_[std::clamp(level, 0, static_cast<int>(below_.size()) - 1)]; };
    return below(last + 1) - below(first);
}

int Histogram::quantile(double share) const {
    return static_cast<int>(std::lower_bound(below_.begin() + 1, below_.end() - 1, share) - below_.begin()) - 1;
}

std::optional<TwoTones> Histogram::find_two_tones() const {
    int other = commonest_;
    double best = 0;
    for (int level = lowest_; level <= highest_; ++level) {
        const double score = share_near(level, step_ / 2) * (level - commonest_) * (level - commonest_);
        if (score > best) other = level;
        best = std::max(best, score);
    }
    const int gap = std::abs(other - commonest_);
    const int close = std::min(2 * step_, gap / 4);
    const double rest = 1 - share_near(commonest_, gap / 5);
    // Blurred coasts leave little of a small island at its full tone, but that little is all at one level.
    const double flat = share_near(other, close);
    const bool is_plateau =
        flat >= 0.25 * rest && share(other + close + 1, highest_) < 0.01 * rest && other > commonest_;
    if (gap == 0 || (share_near(other, gap / 5) < 0.7 * rest && flat < 0.5 * rest && !is_plateau)) return std::nullopt;
    // In a heightmap the levels near the sea's are the commonest of all.
    const auto [dark, light] = std::minmax(commonest_, other);
    const int middle = (dark + light) / 2;
    if (gap > 1 && share(middle - gap / 10, middle + gap / 10) > 0.2 * std::min(rest, 1 - rest)) return std::nullopt;
    const double light_share = share(middle + 1, highest_);
    const bool has_hills = share_near(dark, close) > 0.9 * (1 - light_share) && !is_lossy_ &&
                           share(light + close + 1, highest_) > 0.1 * light_share;
    TwoTones tones{dark, middle, light, std::min(light_share, 1 - light_share), has_hills};
    for (int level = dark + gap / 8 + 1; level <= middle; ++level)
        tones.is_clean = tones.is_clean && share(level, level) < 0.02 * tones.lesser_share;
    return tones;
}

std::optional<int> Histogram::find_plains() const {
    const int window = 4 * step_;
    std::optional<int> best;
    double steepest = 0.02;
    for (int level = quantile(0.15) + 1; level <= highest_; ++level) {
        const double under = share(level - window, level - 1);
        const double over = share(level, level + window - 1);
        if (over < 1.8 * under || over - under <= steepest) continue;
        steepest = over - under;
        best = level;
    }
    return best;
}

std::optional<int> Histogram::find_sea_level() const {
    const int blur = is_lossy_ ? 2 : 0;
    const int floor = share(lowest_, commonest_ - 2 * blur - 1) < 0.02 ? commonest_ : quantile(0.02);
    const double flat = share_near(floor, blur);
    const auto plains = find_plains();
    const bool is_flat = flat > 0.02 && flat > 0.75 * share(floor + blur + 1, floor + blur + 4 * step_);
    if (!is_flat) return plains ? std::optional(*plains - 1) : std::nullopt;
    if (!plains || *plains <= floor + blur) return floor + blur;
    // What lies between a flat floor and the plains is a shelf if there is little of it, and it has no terraces.
    const double shelf = share(floor + blur + 1, *plains - 1);
    bool is_shelf = shelf < flat / 3;
    for (int level = floor + blur + 1; level < *plains && !is_lossy_; ++level)
        is_shelf = is_shelf && share(level, level) < std::max(shelf / 3, 0.001);
    if (!is_shelf) return floor + blur;
    if (shelf < (is_lossy_ ? 0.03 : 0.0001)) return is_lossy_ ? (floor + *plains) / 2 : floor;
    return *plains - 1;
}

std::optional<int> Histogram::find_light_sea() const {
    const int blur = is_lossy_ ? 4 : 0;
    const bool is_sea = share_near(commonest_, blur) > 0.25 && share(commonest_ + blur + 1, highest_) < 0.001;
    return is_sea ? std::optional(commonest_ - blur - 1) : std::nullopt;
}

}  // namespace mapbake::generator
