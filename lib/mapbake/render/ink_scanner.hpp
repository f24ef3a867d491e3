#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "mapbake/core/picture.hpp"
#include "mapbake/ink/ink.hpp"
#include "mapbake/scene/view.hpp"

struct FT_LibraryRec_;

namespace mapbake {

/// The shapes of some ink that each band of a view shows. The ink must outlive it.
class InkIndex {
public:
    /// On a map that wraps, `period` is its width, and the ink repeats beyond the seam. Otherwise it is 0.
    InkIndex(const Ink& ink, const View& view, int band_rows, int period);

private:
    friend class InkScanner;
    struct Entry {
        const InkGroup* group = nullptr;
        const InkShape* shape = nullptr;
        int shift = 0;
    };

    View view_;
    int band_rows_;
    std::vector<std::vector<Entry>> bands_;
};

/// Finds how much of each pixel the ink covers, a band at a time, with FreeType's rasteriser.
class InkScanner {
public:
    explicit InkScanner(const InkIndex& index);

    void scan(RowRange band);

    /// Calls `visit(x, color, weight)` for each inked pixel in that band's row `y`, from the lowest group up. A weight
    /// runs to 255.
    template <class Visit>
    void for_each_pixel(int y, const Visit& visit) {
        const std::vector<Span>& spans = rows_[y - band_.first];
        for (auto first = spans.begin(); first != spans.end();) {
            const InkGroup& group = *first->group;
            const auto opacity = static_cast<int>(nearest_whole(group.opacity * 256));
            auto end = first;
            for (; end != spans.end() && end->group == &group; ++end) {
                for (int x = end->start; x < end->start + end->length; ++x) cover_[x] = std::max(cover_[x], end->cover);
            }
            for (; first != end; ++first) {
                for (int x = first->start; x < first->start + first->length; ++x)
                    visit(x, group.color, std::exchange(cover_[x], 0) * opacity >> 8);
            }
        }
    }

private:
    struct Span {
        const InkGroup* group = nullptr;
        int start = 0;
        std::uint16_t length = 0;
        std::uint8_t cover = 0;
    };

    void fill(const Outline& outline, const Pose& pose, const InkGroup& group);

    const InkIndex& index_;
    std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;
    RowRange band_;
    std::vector<std::vector<Span>> rows_;
    std::vector<std::uint8_t> cover_;
};

/// `picture`, which is `view` in rgb8, with `ink` on top. The ink must outlive the result. `period` is InkIndex's.
Picture with_ink(Picture picture, const Ink& ink, const View& view, int period = 0);

}  // namespace mapbake
