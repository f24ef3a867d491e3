#include "masks.hpp"

#include <map>

namespace mapbake::generator {

RunImage inverted(const RunImage& mask) {
    return mask.transformed([](std::uint32_t value) { return value == 0 ? 1U : 0U; });
}

std::int64_t count_set(const RunImage& mask) {
    std::int64_t count = 0;
    mask.for_each_run([&](int /*y*/, int start, const Run& run) { count += run.value != 0 ? run.end - start : 0; });
    return count;
}

RunImage dilated(const RunImage& mask, int radius) {
    RunImage result(mask.width());
    std::vector<std::pair<int, int>> stretches;
    for (int y = 0; y < mask.height(); ++y, stretches.clear()) {
        for (int row = std::max(y - radius, 0); row < std::min(y + radius + 1, mask.height()); ++row) {
            const auto middle = std::ssize(stretches);
            int start = 0;
            for (const Run& run : mask.row(row)) {
                if (run.value != 0) stretches.emplace_back(start - radius, std::min(run.end + radius, mask.width()));
                start = run.end;
            }
            std::ranges::inplace_merge(stretches, stretches.begin() + middle);
        }
        int x = 0;
        for (const auto& [start, end] : stretches) {
            if (start > x) result.append(start, 0);
            if (end > x) result.append(x = end, 1);
        }
        if (x < mask.width()) result.append(mask.width(), 0);
    }
    return result;
}

std::vector<int> edge_pixels(const RunImage& image, const Pieces& pieces) {
    std::vector<int> counts(pieces.list.size());
    image.for_each_run([&](int y, int start, const Run& run) {
        const bool is_along = y == 0 || y == image.height() - 1;
        counts[pieces.of_run[&run - image.runs().data()]] +=
            is_along ? run.end - start : static_cast<int>(start == 0) + static_cast<int>(run.end == image.width());
    });
    return counts;
}

RunImage absorb_strays(const RunImage& image, const Pieces& pieces, std::vector<bool> is_stray) {
    // For each piece, the strays beside it, and how often they touch.
    std::map<std::uint32_t, std::map<std::uint32_t, int>> strays;
    const auto touch = [&](std::uint32_t piece, std::uint32_t other) {
        if (is_stray[other] && pieces.list[piece].value != 0) ++strays[piece][other];
    };
    for_each_contact(repainted(image, pieces, [](std::size_t i) { return static_cast<std::uint32_t>(i); }), false,
                     [&](std::uint32_t a, std::uint32_t b) { touch(a, b), touch(b, a); });
    std::vector<std::uint32_t> values;
    std::vector<std::uint32_t> settled;
    for (const auto& piece : pieces.list) values.push_back(piece.value);
    for (const auto& [piece, others] : strays) {
        if (!is_stray[piece]) settled.push_back(piece);
    }
    while (!settled.empty()) {
        std::map<std::uint32_t, int> longest;
        for (const std::uint32_t piece : std::exchange(settled, {})) {
            for (const auto& [other, length] : strays[piece]) {
                if (!is_stray[other] || length <= longest[other]) continue;
                longest[other] = length;
                values[other] = values[piece];
            }
        }
        for (const auto& [piece, length] : longest) {
            is_stray[piece] = false;
            settled.push_back(piece);
        }
    }
    return paint_pieces(image, pieces, values);
}

}  // namespace mapbake::generator
