#include "capitals.hpp"

#include <queue>

#include "mapbake/model/geometry.hpp"

namespace mapbake::generator {
namespace {

Vec position_of(Site site) {
    return {static_cast<double>(site.x), static_cast<double>(site.y)};
}

/// Of a few directions at random, that in which the sites spread the most. Upright cuts would make a grid.
Vec choose_axis(std::span<const Site> sites, Vec centre, Random& random) {
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (const Site site : sites) {
        const Vec step = position_of(site) - centre;
        xx += step.x * step.x;
        xy += step.x * step.y;
        yy += step.y * step.y;
    }
    Vec best{1, 0};
    double widest = -1;
    for (int i = 0; i < 6; ++i) {
        const double across = random.fraction() - 0.5;
        const Vec axis = unit({across, random.fraction() - 0.5});
        const double spread = xx * axis.x * axis.x + 2 * xy * axis.x * axis.y + yy * axis.y * axis.y;
        if (spread > widest) best = axis;
        widest = std::max(widest, spread);
    }
    return best;
}

}  // namespace

std::vector<int> apportion(const std::vector<double>& weights, const std::vector<int>& most, int count) {
    std::vector<int> shares(weights.size(), 1);
    std::priority_queue<std::pair<double, std::size_t>> claims;
    const auto claim = [&](std::size_t i) {
        if (shares[i] < most[i]) claims.emplace(weights[i] / (shares[i] + 0.5), i);
    };
    for (std::size_t i = 0; i < weights.size(); ++i) claim(i);
    for (count -= static_cast<int>(weights.size()); count > 0 && !claims.empty(); --count) {
        const std::size_t i = claims.top().second;
        claims.pop();
        ++shares[i];
        claim(i);
    }
    return shares;
}

void spread_capitals(std::span<Site> sites, int count, std::uint32_t first_id, Random& random,
                     std::vector<Step>& capitals) {
    double weight = 0;
    Vec sum;
    for (const Site site : sites) {
        weight += site.weight;
        sum = sum + position_of(site) * site.weight;
    }
    const Vec centre = sum * (1 / weight);
    if (count == 1) {
        const Site site = std::ranges::min(sites, {}, [&](Site other) { return length(position_of(other) - centre); });
        capitals.push_back({site.x, site.y, first_id + static_cast<std::uint32_t>(capitals.size())});
        return;
    }
    const Vec axis = choose_axis(sites, centre, random);
    std::ranges::sort(sites, {}, [&](Site site) { return std::tuple(dot(position_of(site), axis), site.x, site.y); });
    const int first_count = count / 2;
    std::ptrdiff_t cut = 0;
    for (double left = weight * first_count / count; left > 0 && cut < std::ssize(sites);) left -= sites[cut++].weight;
    cut = std::clamp<std::ptrdiff_t>(cut, first_count, std::ssize(sites) - (count - first_count));
    spread_capitals(sites.first(cut), first_count, first_id, random, capitals);
    spread_capitals(sites.subspan(cut), count - first_count, first_id, random, capitals);
}

}  // namespace mapbake::generator
