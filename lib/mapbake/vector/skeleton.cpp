#include "mapbake/vector/skeleton.hpp"

#include <bit>
#include <numeric>

namespace mapbake {
namespace {

/// The eight directions run clockwise from the east, so the even ones share an edge.
constexpr std::array<int, 8> step_x{1, 1, 0, -1, -1, -1, 0, 1};
constexpr std::array<int, 8> step_y{0, 1, 1, 1, 0, -1, -1, -1};

struct Dot {
    SkeletonPixel pixel;
    std::array<int, 8> around{};
    /// A bit for each direction in which a pixel is left.
    std::uint8_t neighbours = 0;
    bool is_removed = false;
};

std::vector<Dot> find_dots(const RunImage& image, std::uint32_t background) {
    std::vector<Dot> dots;
    image.for_each_run([&](int y, int start, const Run& run) {
        for (int x = start; x < run.end && run.value != background; ++x) dots.push_back({{x, y, run.value}});
    });
    // In reading order, the neighbour in one direction only ever moves on.
    for (int direction = 0; direction < 4; ++direction) {
        std::size_t other = 0;
        const auto place_of = [&](std::size_t index) { return std::pair(dots[index].pixel.y, dots[index].pixel.x); };
        for (std::size_t index = 0; index < dots.size(); ++index) {
            Dot& dot = dots[index];
            const std::pair wanted(dot.pixel.y + step_y.at(direction), dot.pixel.x + step_x.at(direction));
            while (other + 1 < dots.size() && place_of(other) < wanted) ++other;
            if (place_of(other) != wanted) continue;
            dot.around.at(direction) = static_cast<int>(other);
            dot.neighbours |= static_cast<std::uint8_t>(1U << direction);
            dots[other].around.at(direction + 4) = static_cast<int>(index);
            dots[other].neighbours |= static_cast<std::uint8_t>(16U << direction);
        }
    }
    return dots;
}

/// Whether a pixel is no end, and its neighbours hold together without it.
bool is_spare(std::uint8_t neighbours) {
    const unsigned gaps_that_end = ~neighbours & (std::rotr(neighbours, 1) | std::rotr(neighbours, 2)) & 0x55U;
    return std::popcount(gaps_that_end) == 1 && std::popcount(neighbours) > 1;
}

/// Peels spare pixels from one side after another.
void peel(std::vector<Dot>& dots) {
    std::vector<int> pending(dots.size());
    std::iota(pending.begin(), pending.end(), 0);
    const auto stays = [&](int index) { return dots[index].is_removed || !is_spare(dots[index].neighbours); };
    for (std::size_t pass = 0; std::erase_if(pending, stays), !pending.empty(); ++pass) {
        const unsigned side = 1U << std::array{6, 2, 0, 4}.at(pass % 4);
        std::vector<int> peeled;
        for (const int index : pending) {
            if ((dots[index].neighbours & side) == 0 && !std::exchange(dots[index].is_removed, true))
                peeled.push_back(index);
        }
        for (const int index : peeled) {
            for (int direction = 0; direction < 8; ++direction) {
                if ((dots[index].neighbours >> direction & 1) == 0) continue;
                const int other = dots[index].around.at(direction);
                dots[other].neighbours &= static_cast<std::uint8_t>(~(1U << (direction ^ 4)));
                pending.push_back(other);
            }
        }
    }
}

}  // namespace

std::vector<SkeletonPixel> skeleton_of(const RunImage& image, std::uint32_t background) {
    std::vector<Dot> dots = find_dots(image, background);
    peel(dots);
    std::vector<int> numbers(dots.size());
    std::transform_exclusive_scan(dots.begin(), dots.end(), numbers.begin(), 0, std::plus(),
                                  [](const Dot& dot) { return dot.is_removed ? 0 : 1; });
    std::vector<SkeletonPixel> pixels;
    for (const Dot& dot : dots) {
        if (dot.is_removed) continue;
        SkeletonPixel& pixel = pixels.emplace_back(dot.pixel);
        // A diagonal counts only where there is no way round it.
        const unsigned beside_an_edge = (std::rotl(dot.neighbours, 1) | std::rotr(dot.neighbours, 1)) & 0xAAU;
        for (int direction = 0; direction < 8; ++direction) {
            if (((dot.neighbours & ~beside_an_edge) >> direction & 1) != 0)
                pixel.links.at(pixel.degree++) = numbers[dot.around.at(direction)];
        }
    }
    return pixels;
}

}  // namespace mapbake
