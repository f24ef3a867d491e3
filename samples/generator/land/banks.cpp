#include "banks.hpp"

#include <array>

namespace mapbake::generator {

RunImage share_out_rivers(Geography& geography) {
    const RunImage& ids = geography.ids;
    std::vector<Place>& places = geography.places;
    RunImage rivers = ids.transformed([&](std::uint32_t id) { return places[id].is_river ? 1U : 0U; });
    // Rows and columns, in reading order.
    std::vector<std::pair<int, int>> pixels;
    rivers.for_each_run([&](int y, int start, const Run& run) {
        for (int x = start; run.value != 0 && x < run.end; ++x) pixels.emplace_back(y, x);
    });
    const auto around = [&](std::size_t i) {
        const auto [y, x] = pixels[i];
        return std::array{std::pair(std::max(y - 1, 0), x), std::pair(y, std::max(x - 1, 0)),
                          std::pair(y, std::min(x + 1, ids.width() - 1)),
                          std::pair(std::min(y + 1, ids.height() - 1), x)};
    };
    std::vector<std::uint32_t> owners(pixels.size());
    std::vector<std::size_t> queue;
    const auto claim = [&](std::size_t i, std::uint32_t id) {
        if (owners[i] != 0) return;
        owners[i] = id;
        queue.push_back(i);
    };
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        for (const auto& [y, x] : around(i)) {
            if (const std::uint32_t id = ids.at(x, y); places[id].kind == Kind::land) claim(i, id);
        }
    }
    while (!queue.empty()) {
        for (const std::size_t i : std::exchange(queue, {})) {
            for (const auto& other : around(i)) {
                const auto found = std::ranges::lower_bound(pixels, other);
                if (found != pixels.end() && *found == other) claim(found - pixels.begin(), owners[i]);
            }
        }
    }
    RunImage shared(ids.width());
    auto owner = owners.begin();
    ids.for_each_run([&](int /*y*/, int start, const Run& run) {
        if (!places[run.value].is_river) return shared.append(run.end, run.value);
        for (int x = start; x < run.end; ++x) shared.append(x + 1, *owner++);
    });
    geography.ids = std::move(shared);
    std::erase_if(places, [](const Place& place) { return place.is_river; });
    return rivers;
}

}  // namespace mapbake::generator
