#include "mapbake/render/ink_scanner.hpp"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>

#include "mapbake/core/error.hpp"
#include "mapbake/core/numbers.hpp"

namespace mapbake {
namespace {

/// FreeType's positions are 64ths of a pixel, and it has room for only some hundreds of partly covered pixels in a row.
constexpr int subpixels = 64;
constexpr int widest_window = 512;

class InkPainter final : public Painter {
public:
    InkPainter(std::unique_ptr<Painter> below, std::shared_ptr<const InkIndex> index)
        : below_(std::move(below)), index_(std::move(index)), scanner_(*index_) {}

    void paint(RowRange band, const RowSink& sink) override {
        scanner_.scan(band);
        int y = band.first;
        below_->paint(band, [&](const Rows& rows) {
            for (int i = 0; i < rows.count; ++i) {
                std::uint8_t* row = rows.scratch(i);
                scanner_.for_each_pixel(y++, [row](int x, Rgb color, int weight) {
                    std::uint8_t* pixel = row + 3 * static_cast<std::ptrdiff_t>(x);
                    pixel[0] = blend(pixel[0], color.r, weight);
                    pixel[1] = blend(pixel[1], color.g, weight);
                    pixel[2] = blend(pixel[2], color.b, weight);
                });
            }
            sink(rows);
        });
    }

private:
    std::unique_ptr<Painter> below_;
    std::shared_ptr<const InkIndex> index_;
    InkScanner scanner_;
};

/// An outline in FreeType's form, in output pixels of the whole map.
struct FixedOutline {
    std::vector<FT_Vector> points;
    std::vector<std::remove_pointer_t<decltype(FT_Outline::tags)>> tags;
    std::vector<std::remove_pointer_t<decltype(FT_Outline::contours)>> ends;

    FT_Outline make(const Outline& outline, const Pose& pose) {
        using Count = decltype(FT_Outline::n_points);
        if (outline.nodes().size() > FT_OUTLINE_POINTS_MAX) throw SystemError({}, "a shape is too intricate to draw");
        points.clear();
        tags.clear();
        ends.clear();
        for (const auto& [at, role] : outline.nodes()) {
            const Vec place = pose.place(at) * subpixels;
            if (role == Outline::Role::start) ends.emplace_back();
            ends.back() = static_cast<Count>(points.size());
            points.push_back(
                {static_cast<FT_Pos>(nearest_whole(place.x)), static_cast<FT_Pos>(nearest_whole(place.y))});
            tags.push_back(role == Outline::Role::handle ? FT_CURVE_TAG_CUBIC : FT_CURVE_TAG_ON);
        }
        return {static_cast<Count>(ends.size()), static_cast<Count>(points.size()), points.data(), tags.data(),
                ends.data()};
    }
};

}  // namespace

InkIndex::InkIndex(const Ink& ink, const View& view, int band_rows, int period)
    : view_(view), band_rows_(band_rows), bands_(ceil_div(view.height, band_rows)) {
    const Box shown = view.box();
    const int first_shift = shown.left < 0 ? -period : 0;
    const int last_shift = shown.right > period ? period : 0;
    const auto band_at = [&](double y) {
        return std::clamp(static_cast<int>(y * view.scale - view.top), 0, view.height - 1) / band_rows;
    };
    for (const InkGroup& group : ink) {
        if (group.known_box && !view.shows(group.known_box->grown(1 / view.scale), period)) continue;
        for (const InkShape& shape : group.shapes) {
            const Box box = shape.box().grown(1 / view.scale);
            for (int shift = first_shift; shift <= last_shift; shift += std::max(period, 1)) {
                if (!box.moved({static_cast<double>(shift), 0}).meets(shown)) continue;
                for (int band = band_at(box.top); band <= band_at(box.bottom); ++band)
                    bands_[band].push_back({&group, &shape, shift});
            }
        }
    }
}

InkScanner::InkScanner(const InkIndex& index)
    : index_(index), library_(nullptr, FT_Done_FreeType), rows_(index.band_rows_), cover_(index.view_.width) {}

void InkScanner::scan(RowRange band) {
    band_ = band;
    for (auto& row : rows_) row.clear();
    const double scale = index_.view_.scale;
    for (const auto& [group, shape, shift] : index_.bands_[band.first / index_.band_rows_]) {
        const Pose pose{(shape->pose.origin + Vec{static_cast<double>(shift), 0}) * scale, shape->pose.axis * scale};
        if (shape->pen == 0) {
            fill(*shape->outline, pose, *group);
        } else {
            const double size = length(pose.axis);
            fill(stroked(*shape->outline, shape->pen * scale / size, 0.06 / size), pose, *group);
        }
    }
}

void InkScanner::fill(const Outline& outline, const Pose& pose, const InkGroup& group) {
    if (FT_Library made = nullptr; !library_) {
        if (FT_Init_FreeType(&made) != 0) throw SystemError({}, "FreeType could not start");
        library_.reset(made);
    }
    thread_local FixedOutline storage;
    FT_Outline fixed = storage.make(outline, pose);
    const View& view = index_.view_;
    const Box box = pose.place(outline.box()).grown(1).moved({-1.0 * view.left, -1.0 * (view.top + band_.first)});
    struct Window {
        InkScanner* scanner;
        const InkGroup* group;
        int left;
    } window{this, &group, static_cast<int>(std::max(box.left, 0.0))};
    FT_Raster_Params parameters{.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
                                .user = &window};
    parameters.gray_spans = [](int y, int count, const FT_Span* spans, void* user) {
        const Window& in = *static_cast<Window*>(user);
        for (const FT_Span& span : std::span(spans, count))
            in.scanner->rows_[y].push_back({in.group, in.left + span.x, span.len, span.coverage});
    };
    // Moves by whole pixels change nothing, so every view of one scale gets the same coverage.
    FT_Outline_Translate(&fixed, -FT_Pos{view.left + window.left} * subpixels,
                         -FT_Pos{view.top + band_.first} * subpixels);
    const auto right = static_cast<int>(std::min<double>(box.right + 1, view.width));
    for (; window.left < right; window.left += widest_window) {
        parameters.clip_box = {0, static_cast<int>(std::max(box.top, 0.0)),
                               std::min(right - window.left, widest_window),
                               static_cast<int>(std::min<double>(box.bottom + 1, band_.count()))};
        if (FT_Outline_Render(library_.get(), &fixed, &parameters) != 0)
            throw UsageError("a name or a river is too large to draw at this scale");
        FT_Outline_Translate(&fixed, FT_Pos{-widest_window} * subpixels, 0);
    }
}

Picture with_ink(Picture picture, const Ink& ink, const View& view, int period) {
    if (ink.empty()) return picture;
    picture.make_painter = [below = picture.make_painter,
                            index = std::make_shared<const InkIndex>(ink, view, picture.band_rows, period)] {
        return std::make_unique<InkPainter>(below(), index);
    };
    return picture;
}

}  // namespace mapbake
