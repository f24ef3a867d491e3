#include "mapbake/textures/source_images.hpp"

#include <fmt/core.h>

#include <array>
#include <cstring>

#include "mapbake/io/image_file.hpp"
#include "mapbake/textures/painted_rivers.hpp"
#include "mapbake/vector/rivers.hpp"
#include "mapbake/world/plain/plain_source.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

std::uint32_t river_of_color(std::uint32_t pixel) {
    const auto distance = [&](std::uint32_t color) { return difference(Rgb::hex(color), Rgb::unpack(pixel)); };
    const auto* const nearest = std::ranges::min_element(river_colors, {}, distance);
    return distance(*nearest) < 48 ? static_cast<std::uint32_t>(nearest - river_colors.begin()) : no_river;
}

class Heights final : public RowSource {
public:
    Heights(const Path& path, Storage& storage) : file_(path, storage, Channels::stored) {
        for (std::size_t index = 0; index < file_.palette().size(); ++index)
            greens_.at(index) = file_.palette()[index].g;
    }

    [[nodiscard]] ImageShape shape() const override {
        ImageShape shape = file_.shape();
        if (shape.format != PixelFormat::gray16) shape.format = PixelFormat::gray8;
        return shape;
    }

    void visit(RowRange rows, const Visitor& visitor) override {
        const std::size_t step = file_.shape().pixel_bytes();
        if (step <= 2 && file_.palette().empty()) return file_.visit(rows, visitor);
        std::vector<std::uint8_t> gray(file_.shape().width);
        file_.visit(rows, [&](int y, const std::uint8_t* row) {
            for (std::size_t x = 0; x < gray.size(); ++x) gray[x] = step == 1 ? greens_[row[x]] : row[step * x + 1];
            visitor(y, gray.data());
        });
    }

    void release_above(int y) override { file_.release_above(y); }

private:
    ImageFile file_;
    std::array<std::uint8_t, 256> greens_{};
};

Image read_texture(const Path& path, Storage& storage) {
    ImageFile file(path, storage);
    const ImageShape shape = file.shape();
    Image image({shape.width, shape.height, PixelFormat::rgba8});
    file.visit({0, shape.height}, [&](int y, const std::uint8_t* in) {
        std::uint8_t* out = image.pixel(0, y);
        for (int x = 0; x < shape.width; ++x, in += shape.pixel_bytes(), out += 4) {
            std::memcpy(out, in, 3);
            out[3] = shape.format == PixelFormat::rgba8 ? in[3] : 255;
        }
    });
    return image;
}

RunImage river_indices(ImageFile& file) {
    const RunImage pixels = read_runs(file);
    const PixelFormat format = file.shape().format;
    if (format == PixelFormat::rgb8) return pixels.transformed(river_of_color);
    if (format == PixelFormat::rgba8)
        return pixels.transformed(
            [](std::uint32_t rgba) { return rgba >> 31U != 0 ? river_of_color(rgba) : no_river; });
    // A paint program that saves only the colours in use numbers them anew, and then the land has a low index too.
    const auto& palette = file.palette();
    const auto is_guide = [&](std::uint32_t index) {
        return index < palette.size() && (palette[index] == Rgb{255, 255, 255} || palette[index] == Rgb{255, 0, 128});
    };
    const bool is_renumbered = std::ranges::any_of(
        pixels.runs(), [&](const Run& run) { return run.value <= widest_river && is_guide(run.value); });
    return pixels.transformed([&](std::uint32_t value) {
        const std::uint32_t index = value & 0xFFU;
        if (is_renumbered) return index < palette.size() ? river_of_color(palette[index].packed()) : no_river;
        return index <= widest_river ? index : no_river;
    });
}

RunImage read_river_indices(const Path& path, int width, int height, Storage& storage) {
    ImageFile file(path, storage, Channels::stored);
    if (const ImageShape shape = file.shape(); shape.width != width || shape.height != height)
        throw InputError({file.name()}, fmt::format("this is {}x{} pixels, and the provinces are {}x{}", shape.width,
                                                    shape.height, width, height));
    return river_indices(file);
}

/// The pixels with an index from `least` on.
std::int64_t count_wet(const RunImage& rivers, std::uint32_t least = 0) {
    std::int64_t wet = 0;
    rivers.for_each_run([&](int /*y*/, int start, const Run& run) {
        wet += run.value >= least && run.value != no_river ? run.end - start : 0;
    });
    return wet;
}

bool is_flooded(const RunImage& rivers) {
    return count_wet(rivers) > std::max<std::int64_t>(1000, std::int64_t{rivers.width()} * rivers.height() / 8);
}

RunImage unless_flooded(RunImage rivers, const Path& path, std::string_view remedy) {
    if (is_flooded(rivers))
        throw InputError({path.string()}, fmt::format("more than an eighth of this is river: {}", remedy));
    return rivers;
}

/// In the games' palette if that accounts for what is painted, and otherwise in whatever colour they have.
RunImage read_any_rivers(const Path& path, const World& world, Storage& storage) {
    RunImage indexed = read_river_indices(path, world.width, world.height, storage);
    ImageFile file(path, storage);
    RunImage painted = find_painted_rivers(read_province_colors(file, Transparency::keep, file.name()), world);
    const std::int64_t strokes = count_wet(painted);
    const std::int64_t widths = count_wet(indexed, narrowest_river);
    const bool is_mostly_wet = 2 * count_wet(indexed) > file.shape().pixels();
    // With nothing painted, a picture that is all of a river's index gets the games' complaint.
    const bool is_indexed =
        strokes == 0 || (!is_mostly_wet && widths > 0 && (5 * widths >= 4 * strokes || is_flooded(painted)));
    return unless_flooded(std::move(is_indexed ? indexed : painted), path,
                          "paint them as thin lines on one other colour");
}

/// Shows `read` the world's picture for `role`, if it has one. What that throws is only a warning.
void read_optional(const World& world, std::string_view role, Diagnostics& diagnostics,
                   const std::function<void(const Path&)>& read) {
    const auto image = world.images.find(role);
    try {
        if (image != world.images.end()) read(image->second);
    } catch (const InputError& error) {
        diagnostics.warn("bad-image", error.where(),
                         fmt::format("{}; the map does without its {}", error.what(), role));
    }
}

}  // namespace

RunImage read_rivers(const Path& path, int width, int height, Storage& storage) {
    return unless_flooded(read_river_indices(path, width, height, storage), path,
                          "land needs a palette index above 15");
}

std::optional<RunImage> rivers_of(const World& world, Diagnostics& diagnostics, Storage& storage) {
    std::optional<RunImage> rivers;
    read_optional(world, "rivers", diagnostics, [&](const Path& path) {
        rivers = world.game == plain_game ? read_any_rivers(path, world, storage)
                                          : read_rivers(path, world.width, world.height, storage);
    });
    return rivers;
}

Path heightmap_of(const World& world, Diagnostics& diagnostics, Storage& storage) {
    Path found;
    read_optional(world, "heightmap", diagnostics, [&](const Path& path) { found = ImageFile(path, storage).name(); });
    return found;
}

std::unique_ptr<RowSource> open_heightmap(const Path& path, Storage& storage) {
    return std::make_unique<Heights>(path, storage);
}

Ground load_ground(const Style& style, const Path& heightmap, int width, int height, bool wrap, Storage& storage) {
    Ground ground{.map_width = width, .map_height = height, .wrap = wrap};
    for (const Texture* texture : {&style.terrain, &style.water}) {
        if (texture->enabled && !texture->image.empty())
            ground.layers.emplace_back(read_texture(texture->image, storage), texture->strength, texture->repeat,
                                       texture == &style.water);
    }
    const Path& heights = style.relief.image.empty() ? heightmap : style.relief.image;
    if (style.relief.enabled && !heights.empty())
        ground.layers.emplace_back(hill_shading(*open_heightmap(heights, storage), width), style.relief.strength, 0,
                                   false);
    return ground;
}

}  // namespace mapbake
