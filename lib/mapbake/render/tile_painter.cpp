#include "mapbake/render/tile_painter.hpp"

#include <algorithm>

#include "mapbake/core/numbers.hpp"

namespace mapbake {

TilePainter::TilePainter(Device& device, const View& view, int out_pitch)
    : queue_(device.make_queue()),
      lists_(*queue_, view),
      tiles_{.width = view.width, .across = lists_.tiles_across(), .out_pitch = out_pitch},
      launch_rows_(device.launch_rows(TileLists::band_rows, kernels::TILE, out_pitch)),
      out_(queue_->make_buffer(static_cast<std::size_t>(out_pitch) * launch_rows_)) {}

void TilePainter::paint(RowRange band, const RowSink& sink) {
    lists_.begin(band.first);
    prepare(band, lists_);
    Buffer& lists = *lists_.finish();
    for (tiles_.top = band.first; tiles_.top < band.end; tiles_.top += launch_rows_) {
        tiles_.rows = std::min(launch_rows_, band.end - tiles_.top);
        launch(tiles_, ceil_div<int>(tiles_.rows, kernels::TILE), lists, *out_);
        sink({out_->read(), static_cast<std::size_t>(tiles_.out_pitch), tiles_.rows});
    }
}

}  // namespace mapbake
