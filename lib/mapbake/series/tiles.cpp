#include "mapbake/series/tiles.hpp"

#include <fmt/core.h>

#include <mutex>

#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/png_writer.hpp"
#include "mapbake/platform/files.hpp"
#include "mapbake/render/render.hpp"
#include "mapbake/series/fingerprints.hpp"

namespace mapbake {
namespace {

constexpr int side = Pyramid::tile_side;
/// Tiles side by side share the work of finding their curves. More would not stay in the cache.
constexpr int tiles_in_strip = 8;

/// Some tiles of one row.
struct TileStrip {
    int first_column = 0;
    int row = 0;
    int tiles = 0;
};

/// This shard's strips, by zoom. They are dealt out in turn, so that each shard gets its part of the busy places.
std::vector<std::vector<TileStrip>> strips_of(const Pyramid& pyramid, Shard shard) {
    std::vector<std::vector<TileStrip>> strips(pyramid.max_zoom + 1);
    std::int64_t dealt = 0;
    for (int zoom = 0; zoom <= pyramid.max_zoom; ++zoom) {
        const View view = pyramid.view(zoom);
        const int columns = ceil_div(view.width, side);
        for (int column = 0; column < columns; column += tiles_in_strip) {
            for (int row = 0; row < ceil_div(view.height, side); ++row) {
                if (dealt++ % shard.count == shard.number - 1)
                    strips[zoom].push_back({column, row, std::min(tiles_in_strip, columns - column)});
            }
        }
    }
    return strips;
}

/// Shows `visit` the entries below `name` in `folder` that are a number and `suffix`, with their own such names.
void for_each_numbered(const OutputFolder& folder, const std::string& name, std::string_view suffix,
                       const std::function<void(std::int64_t, const std::string&)>& visit) {
    for (const FolderEntry& entry : platform::list_folder(folder.path() / name)) {
        const std::int64_t number = parse_integer(leading_digits(entry.name)).value_or(-1);
        if (number >= 0 && entry.name == fmt::format("{}{}", number, suffix)) visit(number, name + entry.name);
    }
}

/// Those of a deeper pyramid, or of a larger map.
void remove_tiles_outside(OutputFolder& folder, const Pyramid& pyramid) {
    for_each_numbered(folder, "", "", [&](std::int64_t zoom, const std::string& level) {
        const View view = zoom <= pyramid.max_zoom ? pyramid.view(static_cast<int>(zoom)) : View();
        for_each_numbered(folder, level + '/', "", [&](std::int64_t x, const std::string& column) {
            for_each_numbered(folder, column + '/', ".png", [&](std::int64_t y, const std::string& tile) {
                if (x >= ceil_div(view.width, side) || y >= ceil_div(view.height, side)) folder.remove(tile);
            });
        });
    });
}

/// One thread's encoders, one for each tile of a strip, so that rows go to them straight from the painter.
class StripCutter {
public:
    explicit StripCutter(Compression compression) : compression_(compression) {}

    /// Paints `picture`, and writes those of its tiles that have a name.
    void cut(const Picture& picture, OutputFolder& folder, std::span<const std::string> names,
             const ImageNotes& notes) {
        const ImageShape shape = picture.shape;
        std::vector<Tile> tiles;
        for (int index = 0; std::cmp_less(index, names.size()); ++index) {
            if (names[index].empty()) continue;
            const int width = std::min(side, shape.width - index * side);
            const PixelFormat format = width < side || shape.height < side ? PixelFormat::rgba8 : shape.format;
            auto& encoder = encoders_.try_emplace({index, format}, ImageShape{side, side, format}, compression_, true)
                                .first->second;
            encoder.begin(true);
            tiles.push_back({index, width, format, &encoder});
        }
        const auto painter = picture.make_painter();
        for (int band = 0; band < picture.band_count(); ++band) {
            painter->paint(picture.band(band), [&](const Rows& rows) {
                for (const Tile& tile : tiles)
                    add(tile, {rows.first + tile.index * side * shape.pixel_bytes(), rows.pitch, rows.count}, shape);
            });
        }
        padded_.fill(0);
        for (const Tile& tile : tiles) {
            if (shape.height < side) tile.encoder->add({padded_.data(), 0, side - shape.height});
            png::Bytes bytes;
            PngStream stream([&](auto more) { png::append(bytes, more); }, {side, side, tile.format}, side, notes);
            stream.add(tile.encoder->end());
            stream.finish();
            folder.publish(names[tile.index], [&](OutputFile& file) { file.write(bytes); });
        }
    }

private:
    struct Tile {
        std::ptrdiff_t index = 0;
        int width = 0;
        PixelFormat format = PixelFormat::rgb8;
        BandEncoder* encoder = nullptr;
    };

    void add(const Tile& tile, const Rows& rows, ImageShape shape) {
        if (tile.width == side && tile.format == shape.format) return tile.encoder->add(rows);
        padded_.fill(0);
        for (int i = 0; i < rows.count; ++i) {
            for (std::ptrdiff_t x = 0; x < tile.width; ++x) {
                padded_.at(4 * x + 3) = 255;
                std::copy_n(rows.row(i) + x * shape.pixel_bytes(), shape.pixel_bytes(), &padded_.at(4 * x));
            }
            tile.encoder->add({padded_.data(), 0, 1});
        }
    }

    Compression compression_;
    std::map<std::pair<int, PixelFormat>, BandEncoder> encoders_;
    std::array<std::uint8_t, std::size_t{4} * side> padded_{};
};

}  // namespace

Pyramid::Pyramid(int map_width, int map_height, std::optional<int> deepest) : width(map_width), height(map_height) {
    while (side << native_zoom < std::max(width, height)) ++native_zoom;
    max_zoom = deepest.value_or(native_zoom + 2);
    static_cast<void>(view(max_zoom));
}

View Pyramid::view(int zoom) const {
    return make_view(width, height, false, whole_map(width, height), std::ldexp(1, zoom - native_zoom));
}

SeriesTally write_tiles(OutputFolder& folder, SceneMaker& maker, const Pyramid& pyramid, Device& device,
                        const SeriesOptions& options, const std::function<void()>& before_writing) {
    const auto strips = strips_of(pyramid, options.shard);
    std::int64_t all = 0;
    for (const auto& level : strips) {
        for (const TileStrip& strip : level) all += strip.tiles;
    }
    const std::uint64_t static_hash = static_fingerprint(maker.scene(), options);
    std::vector<StripCutter> cutters(thread_count(), StripCutter(options.compression));
    SeriesTally tally;
    std::mutex mutex;
    // The deepest zoom has the most names, so any warning comes before the first tile.
    for (int zoom = pyramid.max_zoom; zoom >= 0; --zoom) {
        if (strips[zoom].empty()) continue;
        const View whole = pyramid.view(zoom);
        maker.add_text({.view = whole, .frame = whole.box(), .shows_legend_apart = true});
        before_writing();
        const ImageNotes notes{{drawn_note, picture_fingerprint(static_hash, maker.scene(), whole)}};
        parallel_for(static_cast<int>(strips[zoom].size()), [&](int index, int worker) {
            const TileStrip strip = strips[zoom][index];
            std::vector<std::string> names;
            for (int column = strip.first_column; column < strip.first_column + strip.tiles; ++column) {
                const std::string name = fmt::format("{}/{}/{}.png", zoom, column, strip.row);
                names.push_back(drawn_at(folder, name) == note(notes, drawn_note) ? "" : name);
            }
            const auto kept = std::ranges::count(names, "");
            View view{whole.scale, strip.first_column * side, strip.row * side};
            view.width = std::min(strip.tiles * side, whole.width - view.left);
            view.height = std::min(side, whole.height - view.top);
            if (kept < strip.tiles) cutters[worker].cut(render(maker.scene(), view, device), folder, names, notes);
            const std::lock_guard lock(mutex);
            tally = {tally.written + strip.tiles - kept, tally.kept + kept};
            if (options.progress) options.progress(tally.written + tally.kept, all);
        });
    }
    remove_tiles_outside(folder, pyramid);
    return tally;
}

}  // namespace mapbake
