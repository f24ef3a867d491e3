#include "borders.hpp"

#include "growth.hpp"
#include "mapbake/core/parallel.hpp"
#include "masks.hpp"

namespace mapbake::generator {
namespace {

/// Some rows of the map, with a few more on each side so that they agree with the next band.
class Band {
public:
    Band(const Bodies& bodies, const Sketch& sketch, RowRange rows)
        : bodies_(bodies),
          sketch_(sketch),
          rows_(rows),
          top_(std::max(rows.first - 5 * sketch.cell, 0)),
          terrain_(bodies.labels.width(), std::min(rows.end + 5 * sketch.cell, bodies.labels.height()) - top_) {}

    RunImage draw(Ground ground) {
        for (int y = top_; y < top_ + terrain_.height(); ++y) {
            int start = 0;
            for (const Run& run : bodies_.labels.row(y)) {
                if (is_divided(run)) lay_out(y, start, run.end, ground);
                start = run.end;
            }
        }
        grow_provinces(terrain_, std::move(fronts_));
        RunImage labels(terrain_.width());
        for (int y = rows_.first; y < rows_.end; ++y) {
            const Plot* const row = terrain_.row(y - top_);
            int x = 0;
            for (const Run& run : bodies_.labels.row(y)) {
                if (!is_divided(run)) labels.append(x = run.end, sketch_.whole_bodies[run.value]);
                while (x < run.end) {
                    const std::uint32_t id = row[x].id;
                    while (x < run.end && row[x].id == id) ++x;
                    labels.append(x, id);
                }
            }
        }
        return labels;
    }

private:
    [[nodiscard]] bool is_divided(const Run& run) const {
        return run.value != 0 && sketch_.whole_bodies[run.value] == 0;
    }

    /// The pixels of cores are taken. The others are free, and a front starts at those beside a core.
    void lay_out(int y, int x, int end, Ground& ground) {
        const int cell = sketch_.cell;
        const int row = y / cell;
        Plot* const plots = terrain_.row(y - top_);
        for (int column = x / cell; x < end; ++column) {
            const int stop = std::min((column + 1) * cell, end);
            if (const std::uint32_t id = sketch_.cores.at(column, row); id != 0) {
                Plot taken{true};
                taken.give(id);
                std::fill(plots + std::exchange(x, stop), plots + stop, taken);
                continue;
            }
            std::uint32_t vertical = y == row * cell ? sketch_.cores.nearest(column, row - 1) : 0;
            if (vertical == 0 && y + 1 == (row + 1) * cell) vertical = sketch_.cores.nearest(column, row + 1);
            for (; x < stop; ++x) {
                plots[x] = ground.plot_at(x, y);
                std::uint32_t id = vertical;
                if (id == 0 && x == column * cell) id = sketch_.cores.nearest(column - 1, row);
                if (id == 0 && x + 1 == (column + 1) * cell) id = sketch_.cores.nearest(column + 1, row);
                if (id != 0)
                    fronts_.push_back({static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y - top_), id});
            }
        }
    }

    const Bodies& bodies_;
    const Sketch& sketch_;
    RowRange rows_;
    int top_;
    Terrain terrain_;
    std::vector<Step> fronts_;
};

/// A band cannot see what leads to the end of a long fjord, and a province may be cut where it is thin.
RunImage without_strays(const RunImage& labels, std::uint32_t provinces) {
    const Pieces pieces = find_pieces(labels);
    std::vector<bool> is_stray(pieces.list.size());
    std::vector<std::optional<std::size_t>> largest(provinces + 1);
    for (std::size_t i = 0; i < pieces.list.size(); ++i) {
        const auto& piece = pieces.list[i];
        is_stray[i] = piece.value != 0;
        if (piece.value == 0 || piece.value > provinces) continue;
        auto& best = largest[piece.value];
        if (!best || piece.build.pixels > pieces.list[*best].build.pixels) best = i;
    }
    for (const auto& piece : largest) {
        if (piece) is_stray[*piece] = false;
    }
    return absorb_strays(labels, pieces, std::move(is_stray));
}

}  // namespace

RunImage draw_borders(const Bodies& bodies, const Sketch& sketch, const Ground& ground) {
    RunImage labels(bodies.labels.width());
    pipeline_in_batches(
        bodies.labels.height(), std::max(128, 48 * sketch.cell),
        [&](std::size_t first, std::size_t end, int /*worker*/) {
            return Band(bodies, sketch, {static_cast<int>(first), static_cast<int>(end)}).draw(ground);
        },
        [&](const RunImage& band) { labels.append_rows(band); });
    return without_strays(labels, sketch.provinces);
}

}  // namespace mapbake::generator
