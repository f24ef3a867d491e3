#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace mapbake {

/// The values are the bytes in one pixel. `gray16` is big-endian, as in PNG. Alpha is not premultiplied.
enum class PixelFormat { gray8 = 1, gray16 = 2, rgb8 = 3, rgba8 = 4 };

struct ImageShape {
    int width = 0;
    int height = 0;
    PixelFormat format = PixelFormat::rgb8;

    [[nodiscard]] int pixel_bytes() const { return static_cast<int>(format); }
    [[nodiscard]] std::size_t row_bytes() const { return static_cast<std::size_t>(width) * pixel_bytes(); }
    [[nodiscard]] std::int64_t pixels() const { return std::int64_t{width} * height; }

    bool operator==(const ImageShape&) const = default;
};

/// The rows from `first` up to, but without, `end`. Row 0 is the top one.
struct RowRange {
    int first = 0;
    int end = 0;

    [[nodiscard]] int count() const { return end - first; }
};

/// An image that is read some rows at a time, by any number of threads.
class RowSource {
public:
    using Visitor = std::function<void(int y, const std::uint8_t* row)>;

    virtual ~RowSource() = default;

    [[nodiscard]] virtual ImageShape shape() const = 0;
    /// Shows `visitor` each row of `rows` from the top. A row's bytes last only for that call.
    virtual void visit(RowRange rows, const Visitor& visitor) = 0;
    /// A promise that no row above `y` will be asked for again, so that its memory can be reused.
    virtual void release_above(int /*y*/) {}
};

/// An image that is held whole in memory, with no padding between its rows.
class Image final : public RowSource {
public:
    Image() = default;
    explicit Image(ImageShape shape) : shape_(shape), bytes_(shape.row_bytes() * shape.height) {}

    [[nodiscard]] ImageShape shape() const override { return shape_; }
    void visit(RowRange rows, const Visitor& visitor) override {
        for (int y = rows.first; y < rows.end; ++y) visitor(y, pixel(0, y));
    }

    [[nodiscard]] std::uint8_t* pixel(int x, int y) { return bytes_.data() + offset(x, y); }
    [[nodiscard]] const std::uint8_t* pixel(int x, int y) const { return bytes_.data() + offset(x, y); }
    [[nodiscard]] const std::vector<std::uint8_t>& bytes() const { return bytes_; }

private:
    [[nodiscard]] std::size_t offset(int x, int y) const {
        return shape_.row_bytes() * y + static_cast<std::size_t>(x) * shape_.pixel_bytes();
    }

    ImageShape shape_;
    std::vector<std::uint8_t> bytes_;
};

}  // namespace mapbake
