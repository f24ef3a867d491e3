#include "mapbake/core/runs.hpp"

#include <array>
#include <cstring>

#include "mapbake/core/hash.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/core/repeats.hpp"

namespace mapbake {
namespace {

template <int PixelBytes>
void append_row(const std::uint8_t* row, RunImage& image) {
    const std::uint8_t* end = row + image.width() * PixelBytes;
    for (int x = 0; x < image.width();) {
        const std::uint8_t* pixel = row + x * PixelBytes;
        std::uint32_t value = 0;
        for (int i = 0; i < PixelBytes; ++i) value |= std::uint32_t{pixel[i]} << (8 * i);
        x += 1 + static_cast<int>(repeating_length(pixel + PixelBytes, end, PixelBytes) / PixelBytes);
        image.append(x, value);
    }
}

template <int PixelBytes>
void write_row(std::span<const Run> runs, std::uint8_t* row) {
    constexpr int pixels_per_word = 8 / PixelBytes;
    int start = 0;
    for (const Run& run : runs) {
        const std::uint64_t pixel = run.value & ((std::uint64_t{1} << (8 * PixelBytes)) - 1);
        std::uint64_t word = 0;
        for (int i = 0; i < pixels_per_word; ++i) word |= pixel << (8 * PixelBytes * i);
        for (int x = start; x < run.end; x += 4 * pixels_per_word) {
            for (int i = 0; i < 4; ++i) std::memcpy(row + (x + i * pixels_per_word) * PixelBytes, &word, sizeof word);
        }
        start = run.end;
    }
}

}  // namespace

void RunImage::append_rows(const RunImage& below) {
    for (std::size_t y = 1; y < below.row_starts_.size(); ++y)
        row_starts_.push_back(runs_.size() + below.row_starts_[y]);
    runs_.insert(runs_.end(), below.runs_.begin(), below.runs_.end());
}

std::uint32_t RunImage::highest_value() const {
    std::uint32_t highest = 0;
    for (const Run& run : runs_) highest = std::max(highest, run.value);
    return highest;
}

std::uint64_t RunImage::fingerprint() const {
    return hash_bytes(std::as_bytes(runs()));
}

RunImage read_runs(RowSource& source, const std::function<void(const RunImage&)>& inspect) {
    constexpr std::array appenders{append_row<1>, append_row<2>, append_row<3>, append_row<4>};
    const ImageShape shape = source.shape();
    const auto append = appenders.at(shape.pixel_bytes() - 1);
    const int band_rows = rows_in(std::size_t{1} << 20U, shape.row_bytes());
    RunImage image(shape.width);
    parallel_pipeline(
        ceil_div(shape.height, band_rows),
        [&](int band, int /*worker*/) {
            RunImage part(shape.width);
            source.visit({band * band_rows, std::min((band + 1) * band_rows, shape.height)},
                         [&](int /*y*/, const std::uint8_t* row) { append(row, part); });
            return part;
        },
        [&](const RunImage& part) {
            image.append_rows(part);
            if (inspect) inspect(image);
            source.release_above(image.height());
        });
    return image;
}

Picture to_picture(const RunImage& image, PixelFormat format) {
    constexpr std::array writers{write_row<1>, write_row<2>, write_row<3>, write_row<4>};
    const ImageShape shape{image.width(), image.height(), format};
    return picture_by_rows(shape, [&image, write = writers.at(shape.pixel_bytes() - 1)](int y, std::uint8_t* row) {
        write(image.row(y), row);
    });
}

}  // namespace mapbake
