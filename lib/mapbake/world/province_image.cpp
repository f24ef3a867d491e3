#include "mapbake/world/province_image.hpp"

#include "mapbake/core/color.hpp"
#include "mapbake/core/id_map.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/io/image_decoder.hpp"

namespace mapbake {

std::string spell_province_color(std::uint32_t packed_color) {
    return packed_color == transparent_color ? std::string(transparent_word) : to_hex(Rgb::unpack(packed_color));
}

std::string color_key(std::uint32_t packed_color) {
    if (packed_color == transparent_color) return std::string(transparent_word);
    const Rgb color = Rgb::unpack(packed_color);
    std::string key = "x";
    for (const int channel : {color.r, color.g, color.b}) {
        for (const int digit : {channel / 16, channel % 16}) key += "0123456789ABCDEF"[digit];
    }
    return key;
}

RunImage read_province_pixels(RowSource& image, const std::string& file) {
    std::vector<bool> is_seen;
    std::size_t runs = 0;
    std::size_t count = 0;
    return read_runs(image, [&](const RunImage& so_far) {
        if (so_far.runs().size() <= limits::provinces) return;
        is_seen.resize(transparent_color);
        for (const Run& run : so_far.runs().subspan(std::exchange(runs, so_far.runs().size()))) {
            auto seen = is_seen[run.value % transparent_color];
            count += static_cast<std::size_t>(!seen);
            seen = true;
        }
        if (count > limits::provinces) refuse_too_many_colors(file);
    });
}

RunImage read_province_colors(RowSource& image, Transparency transparency, const std::string& file) {
    RunImage colors = read_province_pixels(image, file);
    if (image.shape().format != PixelFormat::rgba8) return colors;
    return colors.transformed([&](std::uint32_t rgba) {
        return transparency == Transparency::keep ? province_color_of_rgba(rgba) : rgba & 0xFFFFFFU;
    });
}

std::vector<Patch> list_patches(const RunImage& image) {
    std::vector<Patch> patches;
    IdMap numbers;
    image.for_each_run([&](int y, int start, const Run& run) {
        std::uint32_t number = numbers.get(run.value);
        if (number == 0) {
            patches.push_back({.value = run.value, .x = start, .y = y});
            number = static_cast<std::uint32_t>(patches.size());
            numbers.set(run.value, number);
        }
        patches[number - 1].pixels += run.end - start;
    });
    return patches;
}

}  // namespace mapbake
