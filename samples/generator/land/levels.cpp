#include "levels.hpp"

#include <cstring>
#include <map>

#include "mapbake/core/color.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/io/decoders/picture_file.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/image_format.hpp"

namespace mapbake::generator {
namespace {

constexpr int least_blueness = 14;
constexpr int most_grey_chroma = 24;

/// Highest from cyan to navy, and below 0 for greens and purples.
int blueness(const std::uint8_t* rgb) {
    return std::min({rgb[2] - rgb[0], 2 * (rgb[2] - rgb[1]) + 60, 2 * (rgb[1] - rgb[0]) + 60});
}

Image load(RowSource& source) {
    Image image(source.shape());
    constexpr int band = 64;
    for (int top = 0; top < image.shape().height; top += band) {
        const RowRange rows{top, std::min(top + band, image.shape().height)};
        source.visit(rows, [&](int y, const std::uint8_t* row) {
            std::memcpy(image.pixel(0, y), row, image.shape().row_bytes());
        });
        source.release_above(rows.end);
    }
    return image;
}

template <class Level>
Image levels_of(const Image& picture, const Level& level_of) {
    const ImageShape shape = picture.shape();
    Image levels({shape.width, shape.height, PixelFormat::gray8});
    for_each_in_batches(shape.height, [&](int y, int /*worker*/) {
        const std::uint8_t* in = picture.pixel(0, y);
        std::uint8_t* out = levels.pixel(0, y);
        for (int x = 0; x < shape.width; ++x, in += shape.pixel_bytes())
            out[x] = static_cast<std::uint8_t>(std::clamp<int>(level_of(in), 0, 255));
    });
    return levels;
}

/// Of a sample of the pixels.
struct Hues {
    double opaque = 0;
    double colored = 0;
    double blue = 0;
    bool has_transparency = false;
    bool is_uniform = true;
};

Hues count_hues(const Image& picture) {
    const auto [width, height, format] = picture.shape();
    Hues hues;
    for (int y = 0; y < height; y += height / 1024 + 1) {
        for (int x = 0; x < width; x += width / 1024 + 1) {
            const std::uint8_t* pixel = picture.pixel(x, y);
            if (format == PixelFormat::rgba8 && pixel[3] < 128) {
                hues.has_transparency = true;
                continue;
            }
            const auto [least, most] = std::minmax({pixel[0], pixel[1], pixel[2]});
            hues.is_uniform = hues.is_uniform && std::equal(pixel, pixel + 3, picture.pixel(0, 0));
            hues.opaque += 1;
            hues.colored += most - least > most_grey_chroma ? 1 : 0;
            hues.blue += blueness(pixel) > least_blueness ? 1 : 0;
        }
    }
    return hues;
}

Rgb find_backdrop(const Image& picture) {
    const ImageShape shape = picture.shape();
    std::map<std::uint32_t, std::pair<int, Rgb>> counts;
    const auto add = [&](int x, int y) {
        const std::uint8_t* pixel = picture.pixel(x, y);
        const Rgb color{pixel[0], pixel[1], pixel[2]};
        auto& entry = counts[color.packed() & 0xF8F8F8U];
        entry = {entry.first + 1, color};
    };
    for (int x = 0; x < shape.width; ++x) add(x, 0), add(x, shape.height - 1);
    for (int y = 0; y < shape.height; ++y) add(0, y), add(shape.width - 1, y);
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second.first; })->second.second;
}

Levels reduce(const Image& picture, bool wants_lightness) {
    const Hues hues = count_hues(picture);
    Levels levels{.is_blue = hues.opaque > 0 && hues.blue > 0.995 * hues.opaque};
    if (hues.has_transparency)
        levels.opaque = mask_above(levels_of(picture, [](const std::uint8_t* pixel) { return pixel[3]; }), 127);
    // A few blue rivers or letters on a grey map are not its sea.
    const bool has_blue_sea = hues.blue > 0.005 * hues.opaque && !levels.is_blue;
    const bool is_colored = !wants_lightness && hues.colored > 0.05 * hues.opaque;
    if (!wants_lightness && has_blue_sea) {
        levels.image = levels_of(picture, [](const std::uint8_t* pixel) { return 128 - blueness(pixel); });
        levels.meaning = Levels::Meaning::lack_of_blue;
        levels.tolerance = 127 - least_blueness;
    } else if (is_colored && (levels.opaque || hues.is_uniform)) {
        // The shades of a coloured drawing are no heights.
        levels.image = levels_of(picture, [](const std::uint8_t* /*pixel*/) { return 255; });
    } else if (is_colored) {
        levels.image = levels_of(picture, [backdrop = find_backdrop(picture)](const std::uint8_t* pixel) {
            return std::max(
                {std::abs(pixel[0] - backdrop.r), std::abs(pixel[1] - backdrop.g), std::abs(pixel[2] - backdrop.b)});
        });
        levels.meaning = Levels::Meaning::lack_of_backdrop;
        levels.tolerance = most_grey_chroma;
    } else {
        levels.image = levels_of(picture, [](const std::uint8_t* pixel) {
            return luminance_tenths({pixel[0], pixel[1], pixel[2]}) / 10;
        });
    }
    return levels;
}

}  // namespace

Levels read_levels(const Path& path, bool wants_lightness, Storage& storage, Diagnostics& diagnostics) {
    const auto picture = open_picture(path, storage, diagnostics);
    const ImageFormat format = image_format_of(*storage.open(path));
    if (format == ImageFormat::png && picture->shape().format == PixelFormat::rgb8) {
        ImageFile stored(path, storage, Channels::stored);
        if (stored.shape().pixel_bytes() <= 2 && stored.palette().empty()) return {load(stored)};
    }
    const auto* decoded = dynamic_cast<const Image*>(picture.get());
    Levels levels = decoded != nullptr ? reduce(*decoded, wants_lightness) : reduce(load(*picture), wants_lightness);
    levels.is_lossy = format == ImageFormat::jpeg || format == ImageFormat::webp;
    if (format == ImageFormat::png && levels.meaning == Levels::Meaning::lightness) {
        ImageFile deep(path, storage, Channels::gray);
        if (deep.shape().format == PixelFormat::gray16) levels.image = load(deep);
    }
    return levels;
}

RunImage mask_above(const Image& image, int level) {
    const int width = image.shape().width;
    RunImage mask(width);
    pipeline_in_batches(
        image.shape().height, 64,
        [&](std::size_t first, std::size_t end, int /*worker*/) {
            RunImage band(width);
            std::vector<std::uint8_t> flags(width);
            for (auto y = static_cast<int>(first); y < static_cast<int>(end); ++y) {
                const std::uint8_t* row = image.pixel(0, y);
                if (image.shape().format == PixelFormat::gray8) {
                    std::transform(row, row + width, flags.begin(), [level](int value) { return value > level; });
                } else {
                    for (int x = 0; x < width; ++x) flags[x] = row[2 * x] * 256 + row[2 * x + 1] > level ? 1 : 0;
                }
                for (int x = 0; x < width;) {
                    const std::uint8_t flag = flags[x];
                    const auto* next = static_cast<const std::uint8_t*>(std::memchr(&flags[x], 1 - flag, width - x));
                    x = next != nullptr ? static_cast<int>(next - flags.data()) : width;
                    band.append(x, flag);
                }
            }
            return band;
        },
        [&](const RunImage& band) { mask.append_rows(band); });
    return mask;
}

}  // namespace mapbake::generator
