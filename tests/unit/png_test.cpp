#include <doctest/doctest.h>
#include <libdeflate.h>
#include <lodepng.h>

#include <array>

#include "mapbake/core/parallel.hpp"
#include "mapbake/io/flat_deflate.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/png_writer.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

using Bytes = std::vector<std::uint8_t>;

Image random_image(Dice& dice, ImageShape shape) {
    const RunImage labels = random_labels(dice, shape.width, shape.height);
    return to_image(
        to_picture(labels.transformed([](std::uint32_t label) { return static_cast<std::uint32_t>(scramble(label)); }),
                   shape.format));
}

std::string as_text(const Bytes& bytes) {
    return {bytes.begin(), bytes.end()};
}

}  // namespace

TEST_CASE("libdeflate inflates what the flat compressor writes") {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    Dice dice(4);
    for (int round = 0; round < 400; ++round) {
        const int period = dice.roll(1, 4);
        Bytes bytes(1, 7);
        for (int parts = dice.roll(0, 60); parts > 0; --parts) {
            const int distance = dice.roll(0, 2) == 0 ? dice.roll(1, 40000) : period;
            const bool is_noise = dice.roll(0, 2) == 0 || std::cmp_greater(distance, bytes.size());
            for (int length = dice.roll(1, 1 << dice.roll(1, is_noise ? 5 : 13)); length > 0; --length) {
                bytes.push_back(is_noise ? static_cast<std::uint8_t>(dice.roll(0, 255))
                                         : bytes[bytes.size() - distance]);
            }
        }
        Bytes packed;
        deflate_flat(bytes, period, packed);
        packed.insert(packed.end(), {0x03, 0x00});
        Bytes unpacked(bytes.size());
        REQUIRE(libdeflate_deflate_decompress(inflater.get(), packed.data(), packed.size(), unpacked.data(),
                                              unpacked.size(), nullptr) == LIBDEFLATE_SUCCESS);
        CHECK(unpacked == bytes);
    }
}

TEST_CASE("lodepng and the reader both get back what the writer wrote") {
    const Folder folder;
    Dice dice(5);
    for (int round = 0; round < 24; ++round) {
        const auto format = static_cast<PixelFormat>(round % 4 + 1);
        const Image image = random_image(dice, {dice.roll(1, 700), dice.roll(1, 300), format});
        Picture picture = to_picture(image);
        picture.band_rows = dice.roll(1, 200);
        write_png(folder / "a.png", picture,
                  {round % 3 == 0 ? Compression::small : Compression::fast, {{"radius", "7"}}});

        const std::string file = disk().read(folder / "a.png");
        Bytes decoded;
        unsigned width = 0;
        unsigned height = 0;
        constexpr std::array types{LCT_GREY, LCT_GREY, LCT_RGB, LCT_RGBA};
        REQUIRE(lodepng::decode(decoded, width, height, Bytes(file.begin(), file.end()), types.at(round % 4),
                                format == PixelFormat::gray16 ? 16 : 8) == 0);
        CHECK(decoded == image.bytes());
        const Channels channels = format < PixelFormat::rgb8 ? Channels::gray : Channels::color;
        CHECK(read_image(folder / "a.png", disk(), channels).bytes() == image.bytes());
        CHECK(note(ImageFile(folder / "a.png", disk()).notes(), "radius") == "7");
    }
}

TEST_CASE("the reader undoes every filter, interlaced or not, paletted or not") {
    const Folder folder;
    Dice dice(6);
    for (int round = 0; round < 60; ++round) {
        const Image image =
            random_image(dice, {dice.roll(1, 400), dice.roll(1, round < 5 ? 900 : 40), PixelFormat::rgb8});
        lodepng::State state;
        state.info_raw.colortype = state.info_png.color.colortype = LCT_RGB;
        state.encoder.auto_convert = round % 3 == 2 ? 1 : 0;
        state.encoder.filter_palette_zero = 0;
        state.encoder.filter_strategy = static_cast<LodePNGFilterStrategy>(round % 5);
        state.info_png.interlace_method = round % 7 == 6 ? 1 : 0;
        Bytes file;
        REQUIRE(lodepng::encode(file, image.bytes(), image.shape().width, image.shape().height, state) == 0);
        folder.write("a.png", as_text(file));
        CHECK(read_image(folder / "a.png", disk()).bytes() == image.bytes());
    }
}

TEST_CASE("a file does not depend on the number of threads") {
    const Folder folder;
    Dice dice(7);
    const Image image = random_image(dice, {1500, 1000, PixelFormat::rgb8});
    for (const int threads : {1, 3}) {
        set_thread_count(threads);
        write_png(folder / std::to_string(threads), to_picture(image));
    }
    set_thread_count(0);
    CHECK(disk().read(folder / "1") == disk().read(folder / "3"));
}

TEST_CASE("a damaged PNG gives an error or the right pixels") {
    const Folder folder;
    Dice dice(8);
    const Image image = random_image(dice, {40, 40, PixelFormat::rgb8});
    Picture picture = to_picture(image);
    picture.band_rows = 16;
    write_png(folder / "a.png", picture);
    const std::string whole = disk().read(folder / "a.png");
    for (std::size_t at = 0; at < whole.size(); ++at) {
        folder.write("b.png", whole.substr(0, at));
        CHECK_THROWS_AS(read_image(folder / "b.png", disk()), InputError);
        std::string flipped = whole;
        flipped[at] = static_cast<char>(flipped[at] ^ 1 << dice.roll(0, 7));
        folder.write("b.png", flipped);
        error_of([&] { CHECK(read_image(folder / "b.png", disk()).bytes() == image.bytes()); });
    }
}

TEST_CASE("an output that is never committed leaves the old file and nothing else") {
    const Folder folder;
    folder.write("a.txt", "old");
    OutputSet(disk()).write(folder / "a.txt", "new");
    CHECK(disk().read(folder / "a.txt") == "old");
    CHECK(disk().list(folder.path()).size() == 1);
}
