#pragma once

#include <memory>

#include "mapbake/core/picture.hpp"
#include "mapbake/render/tile_lists.hpp"

namespace mapbake {

/// Paints bands with a kernel of kernels/curves.cl: it lists a band's segments by tile, and launches the kernel on as
/// many rows at a time as suit the device.
class TilePainter : public Painter {
public:
    void paint(RowRange band, const RowSink& sink) final;

protected:
    /// The kernel writes rows that are `out_pitch` bytes apart.
    TilePainter(Device& device, const View& view, int out_pitch);

    [[nodiscard]] Queue& queue() const { return *queue_; }
    [[nodiscard]] int launch_rows() const { return launch_rows_; }

private:
    /// Adds the band's layers of segments.
    virtual void prepare(RowRange band, TileLists& lists) = 0;
    /// Runs the kernel on the rows of `tiles`, which are `strips` tiles high.
    virtual void launch(const kernels::TileParameters& tiles, int strips, Buffer& lists, Buffer& out) = 0;

    std::unique_ptr<Queue> queue_;
    TileLists lists_;
    kernels::TileParameters tiles_;
    int launch_rows_;
    BufferPtr out_;
};

}  // namespace mapbake
