#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "mapbake/core/image.hpp"

namespace mapbake {

/// Some consecutive rows of pixels, `pitch` bytes apart.
struct Rows {
    const std::uint8_t* first = nullptr;
    std::size_t pitch = 0;
    int count = 0;

    [[nodiscard]] const std::uint8_t* row(int index) const { return first + pitch * index; }
    /// A painter fills its rows anew each time, so a sink may draw on them.
    [[nodiscard]] std::uint8_t* scratch(int index) const { return const_cast<std::uint8_t*>(row(index)); }
};

using RowSink = std::function<void(const Rows&)>;

/// Computes bands of one picture on one thread, and keeps its buffers from one band to the next.
class Painter {
public:
    virtual ~Painter() = default;

    /// Hands `sink` the rows of `band` from the top, in one piece or several.
    virtual void paint(RowRange band, const RowSink& sink) = 0;
};

/// An image that is computed a band at a time while it is being used, so that it need never be whole in memory.
/// It refers to whatever it was made from, which must outlive it.
struct Picture {
    ImageShape shape;
    /// Bands start at multiples of this. It depends on the job alone, so files are the same on every device.
    int band_rows = 1;
    std::function<std::unique_ptr<Painter>()> make_painter;
    /// Optional: told, in order, that every row above `y` is done.
    std::function<void(int y)> done_above;

    [[nodiscard]] int band_count() const;
    [[nodiscard]] RowRange band(int index) const;
};

/// Paints every band in parallel. `use` gets each band's index, the thread's worker number and a function that
/// paints the band; `finish` follows it, in order and one at a time.
void paint_bands(const Picture& picture,
                 const std::function<void(int band, int worker, const std::function<void(const RowSink&)>& paint)>& use,
                 const std::function<void(int band)>& finish);

Image to_image(const Picture& picture);
/// The same, into an image of the picture's shape.
void paint_into(Image& image, const Picture& picture);

/// A picture whose rows `fill` writes one at a time, on any thread. It may overrun a row by up to 64 bytes.
Picture picture_by_rows(ImageShape shape, std::function<void(int y, std::uint8_t* row)> fill);

Picture to_picture(const Image& image);

/// Throws UsageError for a picture that is past the limits on output.
void check_output_size(double width, double height);

/// How many rows of `row_bytes` fit in about `bytes`: at least one.
int rows_in(std::size_t bytes, std::size_t row_bytes);

}  // namespace mapbake
