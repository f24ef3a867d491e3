#pragma once

#include <cstdint>
#include <vector>

#include "mapbake/core/disjoint_sets.hpp"
#include "mapbake/core/runs.hpp"

/// The connected pieces of a picture of labels. Pixels touch by their edges only.
namespace mapbake {

/// Like `for_each_overlap` on the rows `y - 1` and `y`, but `above` and `below` are indices into `image.runs()`.
template <class Visit>
void for_each_overlap_by_index(const RunImage& image, int y, const Visit& visit) {
    const Run* runs = image.runs().data();
    auto above = static_cast<std::size_t>(image.row(y - 1).data() - runs);
    auto below = static_cast<std::size_t>(image.row(y).data() - runs);
    for_each_overlap(image.row(y - 1), image.row(y), [&](int start, int end, auto /*upper*/, auto /*lower*/) {
        visit(start, end, above, below);
        above += static_cast<std::size_t>(runs[above].end == end);
        below += static_cast<std::size_t>(runs[below].end == end);
    });
}

/// Sets of indices into `labels.runs()`, one for each piece.
DisjointSets connect_runs(const RunImage& labels, bool wrap);

/// How large and how slender some pixels are.
struct Build {
    std::int64_t pixels = 0;
    /// In pixels' sides, with those on the picture's edge.
    std::int64_t perimeter = 0;
    std::int64_t runs = 0;
    /// The sum of the logarithms of the runs' lengths, in a unit of its own.
    std::int64_t log_lengths = 0;

    void add_run(int length);
    Build& operator+=(const Build& other);
    /// The same shape at twice the size.
    [[nodiscard]] Build doubled() const;

    /// The width of a strip, the radius of a disc, half the side of a square.
    [[nodiscard]] double width() const { return 2.0 * static_cast<double>(pixels) / static_cast<double>(perimeter); }
    /// The width along most of the outline: a blot on a net of lines hardly changes it.
    [[nodiscard]] double stroke_width() const;
    /// A long strip's length over its width. A square has 4.
    [[nodiscard]] double elongation() const { return static_cast<double>(perimeter) / 2 / width(); }
};

struct ConnectedPiece {
    std::uint32_t value = 0;
    Build build;
};

struct Pieces {
    /// In the order of their first pixels.
    std::vector<ConnectedPiece> list;
    /// For each of the picture's runs, an index into `list`.
    std::vector<std::uint32_t> of_run;
};

Pieces find_pieces(const RunImage& labels);

/// `labels` with every pixel of a piece set to that piece's entry in `values`.
RunImage paint_pieces(const RunImage& labels, const Pieces& pieces, const std::vector<std::uint32_t>& values);

}  // namespace mapbake
