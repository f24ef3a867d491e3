#include "mapbake/engines/texture_split.hpp"

#include <fmt/core.h>

namespace mapbake {
namespace {

int tile_side(int map_side, int max_side, int apron) {
    if (round_up(map_side, tile_alignment) <= max_side) return map_side;
    const int largest = (max_side - 2 * apron) / tile_alignment * tile_alignment;
    return round_up(ceil_div(map_side, ceil_div(map_side, largest)), tile_alignment);
}

}  // namespace

std::vector<TextureTile> split_textures(int width, int height, bool wrap, int max_side, int apron) {
    const int across = tile_side(width, max_side, apron);
    const int down = tile_side(height, max_side, apron);
    std::vector<TextureTile> tiles;
    for (int top = 0; top < height; top += down) {
        for (int left = 0; left < width; left += across) {
            const Window area{left, top, std::min(left + across, width), std::min(top + down, height)};
            tiles.push_back({area, area.grown(apron, width, height, wrap && across < width),
                             fmt::format("-{}-{}", left / across, top / down)});
        }
    }
    if (tiles.size() == 1) tiles.front().suffix.clear();
    return tiles;
}

}  // namespace mapbake
