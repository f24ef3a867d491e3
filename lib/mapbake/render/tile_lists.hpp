#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "mapbake/compute/device.hpp"
#include "mapbake/compute/parameters.hpp"
#include "mapbake/core/four.hpp"
#include "mapbake/render/segments.hpp"

namespace mapbake {

/// The finest units in which a kernel can measure distances of up to `reach` output pixels: there are
/// `units_in_pixel(shift)` of them in a pixel.
int distance_shift(double reach);
double units_in_pixel(int shift);

/// For each tile of a band, the segments that may be the nearest to one of its pixels, in the form that
/// kernels/curves.cl reads. There is one list for each layer and tile.
class TileLists {
public:
    static constexpr int band_rows = kernels::TILE * kernels::TILES_DOWN;

    TileLists(Queue& queue, const View& view);

    /// Enough to cover whole vectors of any device.
    [[nodiscard]] int tiles_across() const { return tiles_across_; }

    /// Starts the band at the view's row `top`.
    void begin(int top);
    /// Adds the next layer. Segments that are more than `reach` from a tile are left out. Those for which `is_marked`
    /// holds give odd distances, and the others even ones.
    void add_layer(std::span<const Segment> segments, double reach,
                   const std::function<bool(const Arc&)>& is_marked = nullptr);
    Buffer* finish();

private:
    /// A short segment, placed from the band's top left corner.
    struct Piece {
        float x = 0;
        float y = 0;
        float dx = 0;
        float dy = 0;
        float inverse_square = 0;
    };
    /// The same piece for the kernel.
    using Record = std::array<int, 6>;
    /// Some tiles.
    struct Block {
        int left = 0;
        int top = 0;
        int right = 0;
        int bottom = 0;
    };

    void add_piece(Vec from, Vec to, int shift, bool is_marked);
    /// These two are of the layer that is being added.
    int* range_of(int column, int row);
    [[nodiscard]] int record_of(std::size_t piece) const;
    void sort_by_boxes(Block all, float reach);
    void distribute(std::size_t first, std::size_t end, std::size_t top, Block block, float reach);

    Queue& queue_;
    View view_;
    int tiles_across_;
    int top_ = 0;
    std::vector<Piece> pieces_;
    /// Indices of pieces: a stack of the lists of the blocks that are being divided.
    std::vector<int> candidates_;
    std::vector<Four> distances_;
    /// For each tile, where its members start and end.
    std::vector<int> ranges_;
    std::vector<int> members_;
    std::vector<Record> records_;
    BufferPtr buffer_;
    std::size_t capacity_ = 0;
};

}  // namespace mapbake
