#include "mapbake/io/deep_colors.hpp"

#include <cstring>
#include <unordered_map>

#include "mapbake/core/color.hpp"
#include "mapbake/core/id_map.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/io/image_decoder.hpp"

namespace mapbake {
namespace {

/// Calls `visit(color, pixel, count)` for each run of `count` pixels that show one colour. `pixel` is in `reduced`.
template <class Visit>
void for_each_deep_run(std::span<const std::uint8_t> deep, std::span<std::uint8_t> reduced, ImageShape shape,
                       const Visit& visit) {
    const auto pixels = static_cast<std::size_t>(shape.pixels());
    const std::size_t step = deep.size() / pixels;
    for (std::size_t first = 0, end = 0; first < pixels; first = end) {
        while (++end < pixels && std::memcmp(&deep[end * step], &deep[first * step], step) == 0) {
        }
        std::uint8_t* pixel = &reduced[first * shape.pixel_bytes()];
        if (shape.format == PixelFormat::rgba8 && pixel[3] < 128) continue;
        std::uint64_t color = 0;
        for (const std::uint8_t byte : deep.subspan(first * step, step > 4 ? 6 : 2)) color = color << 8U | byte;
        visit(color, pixel, end - first);
    }
}

}  // namespace

void keep_colors_apart(std::span<const std::uint8_t> deep, std::span<std::uint8_t> reduced, ImageShape shape,
                       const InputFile& file) {
    std::unordered_map<std::uint64_t, Rgb> made_up;
    IdMap seen;
    IdMap taken;
    bool has_merged = false;
    for_each_deep_run(deep, reduced, shape, [&](std::uint64_t color, const std::uint8_t* pixel, std::size_t) {
        if (made_up.contains(color)) return;
        if (made_up.size() == limits::provinces) refuse_too_many_colors(file.name());
        const std::uint32_t reduced_color = Rgb{pixel[0], pixel[1], pixel[2]}.packed();
        has_merged = has_merged || seen.get(reduced_color) != 0;
        seen.set(reduced_color, 1);
        // An odd factor gives each grey a colour that depends on nothing else.
        std::uint32_t own = (color * 0x9E3779 + scramble(color >> 16U)) & 0xFFFFFFU;
        while (taken.get(own) != 0) own = (own + 1) & 0xFFFFFFU;
        taken.set(own, 1);
        made_up.emplace(color, Rgb::unpack(own));
    });
    if (!has_merged) return;
    for_each_deep_run(deep, reduced, shape, [&](std::uint64_t color, std::uint8_t* pixel, std::size_t count) {
        const Rgb own = made_up.at(color);
        for (; count > 0; --count, pixel += shape.pixel_bytes()) std::memcpy(pixel, &own, sizeof own);
    });
}

}  // namespace mapbake
