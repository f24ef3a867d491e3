#include "mapbake/labels/label_space.hpp"

#include <array>

#include "mapbake/core/hash.hpp"
#include "mapbake/core/numbers.hpp"

namespace mapbake {
namespace {

double side_of(const Part& part) {
    return std::sqrt(static_cast<double>(part.area));
}

double slack_of(const Part& part) {
    return std::min(3.5, 0.3 * side_of(part));
}

}  // namespace

double LabelSpace::overhang(const Part& part) {
    return slack_of(part) + 0.1 * side_of(part);
}

LabelSpace::LabelSpace(const Territories& territories, const Part& part, int cell, std::span<const Disc> taken,
                       bool has_slack)
    : cell_(cell),
      extent_(length({part.box.width(), part.box.height()}) / cell),
      margin_(0.5 + 0.3 / cell),
      bridge_(static_cast<int>(
          straight * std::max(0.22 * side_of(part), std::min(1.0 * territories.island_gap, side_of(part))) / cell)),
      slack_(has_slack ? static_cast<int>(straight * slack_of(part) / cell) : 0),
      left_(static_cast<int>(part.box.left) - (bridge_ / straight + 2) * cell),
      top_(static_cast<int>(part.box.top) - (bridge_ / straight + 2) * cell),
      width_(ceil_div(static_cast<int>(part.box.width()), cell) + 2 * (bridge_ / straight + 2)),
      height_(ceil_div(static_cast<int>(part.box.height()), cell) + 2 * (bridge_ / straight + 2)),
      cells_(static_cast<std::size_t>(width_) * height_) {
    for (const RowSpan& span : part.spans) mark(span, Cell::own);
    const RunImage& regions = territories.regions;
    const int right = left_ + width_ * cell;
    for (int y = top_; y < top_ + height_ * cell; ++y) {
        if (y < 0 || y >= regions.height()) {
            mark({y, left_, right}, Cell::barred);
            continue;
        }
        if (left_ < 0) mark({y, left_, 0}, Cell::barred);
        if (right > regions.width()) mark({y, regions.width(), right}, Cell::barred);
        const auto row = regions.row(y);
        int start = std::max(left_, 0);
        for (auto run = std::ranges::upper_bound(row, start, {}, &Run::end); run != row.end() && start < right;
             start = run++->end) {
            if (run->value != part.region && run->value != Territories::open)
                mark({y, start, std::min(run->end, right)}, Cell::barred);
        }
    }
    for (const auto& [center, radius] : taken) {
        const auto within = [](double at, int low, int high) {
            return std::clamp(static_cast<int>(std::floor(at)), low, high);
        };
        const int end = within(center.y + radius + 1, top_, top_ + height_ * cell);
        for (int y = within(center.y - radius, top_, end); y < end; ++y) {
            const double aside = std::max(std::abs(y + 0.5 - center.y) - 0.5, 0.0);
            const double half = std::sqrt(std::max(radius * radius - aside * aside, 0.0));
            const RowSpan span{y, within(center.x - half, left_, right), within(center.x + half + 1, left_, right)};
            if (span.start < span.end) mark(span, Cell::barred);
        }
    }
}

void LabelSpace::mark(const RowSpan& span, Cell cell) {
    Cell* row = &cells_[static_cast<std::size_t>((span.y - top_) / cell_) * width_];
    std::fill(row + (span.start - left_) / cell_, row + (span.end - 1 - left_) / cell_ + 1, cell);
}

bool LabelSpace::has_shore() const {
    return std::ranges::find(cells_, Cell::open) != cells_.end();
}

std::uint64_t LabelSpace::fingerprint() const {
    const std::array numbers{cell_, static_cast<int>(extent_ * 4096), bridge_, slack_, left_, top_, width_};
    return hash_bytes(std::as_bytes(std::span(cells_)), hash_bytes(std::as_bytes(std::span(numbers))));
}

/// The land is grown by the bridge and shrunk again. Both are distance transforms, and barred cells join the second.
void LabelSpace::measure() {
    constexpr std::int16_t far = 30000;
    distances_.resize(cells_.size());
    std::ranges::transform(cells_, distances_.begin(),
                           [](Cell cell) { return cell == Cell::own ? std::int16_t{0} : far; });
    distance_transform();
    const auto shore = static_cast<std::int16_t>(std::min(slack_ - bridge_, 0));
    for (std::size_t i = 0; i < cells_.size(); ++i)
        distances_[i] = distances_[i] > bridge_ ? shore : (cells_[i] == Cell::barred ? std::int16_t{0} : far);
    distance_transform();
}

/// A chamfer distance transform: down and to the right, and then back. The rim is left as it is.
void LabelSpace::distance_transform() {
    for (const int way : {1, -1}) {
        for (int y = way > 0 ? 1 : height_ - 2; y > 0 && y < height_ - 1; y += way) {
            std::int16_t* __restrict row = &distances_[static_cast<std::size_t>(y) * width_];
            const std::int16_t* __restrict before = row - static_cast<std::ptrdiff_t>(way) * width_;
            for (int x = 1; x < width_ - 1; ++x) {
                const auto corner = static_cast<std::int16_t>(std::min(before[x - 1], before[x + 1]) + diagonal);
                row[x] = std::min({row[x], corner, static_cast<std::int16_t>(before[x] + straight)});
            }
            int carried = row[way > 0 ? 0 : width_ - 1];
            for (int x = way > 0 ? 1 : width_ - 2, left = width_ - 2; left > 0; x += way, --left)
                row[x] = static_cast<std::int16_t>(carried = std::min<int>(row[x], carried + straight));
        }
    }
}

std::vector<Vec> LabelSpace::deep_points(int count) const {
    std::vector<std::pair<Vec, double>> ridge;
    for (int y = 1; y < height_ - 1; ++y) {
        const std::int16_t* row = &distances_[static_cast<std::size_t>(y) * width_];
        for (int x = 1; x < width_ - 1; ++x) {
            const int depth = row[x];
            if (depth > straight / 2 &&
                (depth >= std::max(row[x - 1], row[x + 1]) || depth >= std::max(row[x - width_], row[x + width_])))
                ridge.emplace_back(Vec{1.0 * x, 1.0 * y}, depth);
        }
    }
    std::vector<Vec> points;
    while (std::ssize(points) < count && !ridge.empty()) {
        const auto deepest = std::ranges::max(ridge, {}, &std::pair<Vec, double>::second);
        const double apart = std::max(deepest.second / straight, extent_ / 7);
        points.push_back(deepest.first);
        std::erase_if(ridge, [&](const auto& other) {
            return dot(other.first - deepest.first, other.first - deepest.first) <= apart * apart ||
                   other.second < 0.35 * deepest.second;
        });
    }
    return points;
}

}  // namespace mapbake
