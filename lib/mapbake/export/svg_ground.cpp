#include "mapbake/export/svg_ground.hpp"

#include <fmt/core.h>

#include "mapbake/io/base64.hpp"
#include "mapbake/io/png_writer.hpp"

namespace mapbake::svg {
namespace {

/// Beyond the first a viewer would crawl, and beyond the second an XML parser may refuse the attribute.
constexpr double most_pixels = 12e6;
constexpr int most_pixels_in_strip = 1'500'000;

std::string ground_strip(const Ground& ground, bool on_water, const View& strip) {
    const std::vector<std::uint8_t> water(strip.width, on_water ? 255 : 0);
    const GroundPainter painter(ground, strip.scale, strip.left, strip.width);
    const Picture picture =
        picture_by_rows({strip.width, strip.height, PixelFormat::rgba8}, [&](int y, std::uint8_t* out) {
            const std::size_t width = water.size();
            std::vector<std::uint8_t> planes(4 * width);
            painter.paint(strip.top + y, water.data(), {planes.data(), width});
            for (std::size_t at = 0; at < planes.size(); ++at) out[at] = planes[at % 4 * width + at / 4];
            for (std::size_t x = 0; x < width; ++x) divide_by_alpha(out + 4 * x);
        });
    png::Bytes bytes;
    encode_png([&](auto more) { png::append(bytes, more); }, picture);
    const Box box = strip.box();
    return fmt::format(
        R"(<image x="{:.8g}" y="{:.8g}" width="{:.8g}" height="{:.8g}" preserveAspectRatio="none" xlink:href="data:image/png;base64,{}"/>)"
        "\n",
        box.left, box.top, box.width(), box.height(), base64_of(bytes));
}

}  // namespace

std::string ground_layer(std::string_view id, const Ground& ground, bool on_water, const View& view) {
    double finest = 0;
    for (const GroundLayer& layer : ground.layers) {
        if (layer.is_on_water != on_water) continue;
        const ImageShape shape = layer.levels[0].shape();
        // A stretched picture may be finer down the map than across it.
        finest = layer.repeat > 0
                     ? std::max(finest, shape.width / layer.repeat)
                     : std::max({finest, 1.0 * shape.width / ground.map_width, 1.0 * shape.height / ground.map_height});
    }
    if (finest == 0) return {};
    // A view across the seam repeats the whole map.
    Box box = view.box();
    if (ground.wrap && (box.left < 0 || box.right > ground.map_width))
        box = {0, box.top, 1.0 * ground.map_width, box.bottom};
    const double scale =
        std::min({finest, std::max(view.scale, 1.0), std::sqrt(most_pixels / (box.width() * box.height()))});
    const Box pixels = box.scaled(scale);
    View strip{scale, static_cast<int>(pixels.left), static_cast<int>(pixels.top)};
    strip.width = std::max(static_cast<int>(std::ceil(pixels.right)) - strip.left, 1);
    std::string text = fmt::format("<g id=\"{}\">\n", id);
    for (; strip.top < pixels.bottom; strip.top += strip.height) {
        strip.height =
            std::min(most_pixels_in_strip / strip.width + 1, static_cast<int>(std::ceil(pixels.bottom)) - strip.top);
        text += ground_strip(ground, on_water, strip);
    }
    return text + "</g>\n";
}

}  // namespace mapbake::svg
