#include <algorithm>
#include <memory>

#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/raster/edge_plane.hpp"
#include "mapbake/raster/field_methods.hpp"

namespace mapbake {
namespace {

constexpr int exact_band_rows = 128;
/// The near kernel adds two squares in 16 bits, and may search three columns past the radius.
constexpr int largest_near_radius = 124;

/// What all threads share. A strip of rows needs no halo, only each column's distance to the nearest edge above and
/// below it, whatever the radius.
struct ExactPlan {
    ExactPlan(const RunImage& image, const FieldOptions& field, Device& on)
        : labels(image),
          options(field),
          device(on),
          strip_rows(on.traits().is_gpu ? exact_band_rows : 16),
          parameters(field_parameters(image, field)),
          thresholds(field_thresholds(field)) {
        const int near_radius = parameters.near_radius = std::min(options.radius, largest_near_radius);
        parameters.margin = round_up(near_radius + 3, max_lanes);
        parameters.pitch = round_up(labels.width(), max_lanes) + 2 * parameters.margin;
        parallel_for(2,
                     [&](int direction, int /*worker*/) { direction == 0 ? sweep(true, above) : sweep(false, below); });
        for (std::uint32_t square = 0, value = 0; std::cmp_less_equal(square, near_radius * near_radius); ++square) {
            while (square >= thresholds[value + 1]) ++value;
            values.push_back(static_cast<std::uint16_t>(value));
        }
    }

    /// For each strip and column, the nearest row outside the strip that differs from the row before it.
    void sweep(bool is_downwards, std::vector<std::int16_t>& nearest) const {
        const std::size_t width = labels.width();
        const int height = labels.height();
        nearest.resize(width * ceil_div(height, strip_rows));
        std::vector<std::int16_t> edges(width, 0);  // row 0 has no edge above it, so 0 means none
        for (int i = 0; i < ceil_div(height, strip_rows); ++i) {
            const int strip = is_downwards ? i : ceil_div(height, strip_rows) - 1 - i;
            std::ranges::copy(edges, &nearest[width * strip]);
            for (int j = 0; j < strip_rows; ++j) {
                const int y = is_downwards ? strip * strip_rows + j : (strip + 1) * strip_rows - j;
                if (y == 0 || y >= height) continue;
                for_each_overlap(labels.row(y - 1), labels.row(y), [&](int start, int end, auto upper, auto lower) {
                    if (upper != lower)
                        std::fill(edges.data() + start, edges.data() + end, static_cast<std::int16_t>(y));
                });
            }
        }
    }

    const RunImage& labels;
    FieldOptions options;
    Device& device;
    int strip_rows;
    kernels::FieldParameters parameters;
    std::vector<std::uint32_t> thresholds;
    std::vector<std::uint16_t> values;
    std::vector<std::int16_t> above;
    std::vector<std::int16_t> below;
};

class ExactPainter final : public Painter {
public:
    explicit ExactPainter(std::shared_ptr<const ExactPlan> plan)
        : plan_(std::move(plan)),
          p_(plan_->parameters),
          layout_{p_.width, p_.margin, p_.pitch},
          queue_(plan_->device.make_queue()) {
        const std::size_t rows = plan_->strip_rows;
        const std::size_t pitch = p_.pitch;
        edges_ = queue_->make_buffer((rows + 1) * pitch + max_lanes);
        seeds_ = queue_->make_buffer(2 * pitch * sizeof(std::int16_t));
        leftward_ = queue_->make_buffer(rows * pitch * sizeof(std::int16_t));
        rightward_ = queue_->make_buffer(rows * pitch * sizeof(std::int16_t));
        values_ = queue_->upload(std::span(plan_->values));
        is_far_ = queue_->make_buffer(rows * pitch);
        columns_ = queue_->make_buffer(reaches_far() ? rows * pitch * sizeof(std::int16_t) : 0);
        if (reaches_far()) {
            envelopes_ = queue_->make_buffer(rows * (p_.width + 2 * p_.overlap) * 2 * sizeof(int));
            thresholds_ = queue_->upload(std::span(plan_->thresholds));
        }
        out_ = queue_->make_buffer(rows * p_.out_pitch);
    }

    void paint(RowRange band, const RowSink& sink) override {
        for (int first = band.first; first < band.end; first += plan_->strip_rows) {
            p_.rows = std::min(plan_->strip_rows, band.end - first);
            paint_edges(plan_->labels, {first, first + p_.rows + 1}, plan_->options.wrap, layout_, edges_->write());
            write_seeds(first);
            queue_->run({"field", "field_columns"}, {plan_->device.vectors(p_.pitch)}, {edges_.get(), seeds_.get()},
                        {columns_.get(), leftward_.get(), rightward_.get()}, p_);
            queue_->run({"field", "field_near"}, {plan_->device.vectors(p_.width), p_.rows},
                        {leftward_.get(), rightward_.get(), values_.get()}, {is_far_.get(), out_.get()}, p_);
            if (reaches_far()) {
                queue_->run({"field", "field_far"}, {p_.rows},
                            {edges_.get(), columns_.get(), is_far_.get(), thresholds_.get()},
                            {envelopes_.get(), out_.get()}, p_);
            }
            sink({out_->read(), static_cast<std::size_t>(p_.out_pitch), p_.rows});
        }
    }

private:
    [[nodiscard]] bool reaches_far() const { return p_.near_radius < p_.radius; }

    void write_seeds(int first) {
        constexpr std::int16_t none = kernels::FAR_AWAY;
        auto* up = seeds_->write<std::int16_t>();
        auto* down = up + p_.pitch;
        std::fill_n(up, 2 * p_.pitch, none);
        const std::size_t strip = static_cast<std::size_t>(first / plan_->strip_rows) * p_.width;
        const auto convert = [&](const std::int16_t* edges, std::int16_t* row, int from, int sign) {
            std::transform(edges, edges + p_.width, row + p_.margin, [=](std::int16_t y) {
                return y == 0 ? none : static_cast<std::int16_t>(sign * (y - from));
            });
            if (plan_->options.wrap) layout_.wrap_margins(row);
        };
        convert(&plan_->above[strip], up, first, -1);
        convert(&plan_->below[strip], down, first + p_.rows, 1);
    }

    std::shared_ptr<const ExactPlan> plan_;
    kernels::FieldParameters p_;
    PaddedRow layout_;
    std::unique_ptr<Queue> queue_;
    BufferPtr edges_;
    BufferPtr seeds_;
    BufferPtr leftward_;
    BufferPtr rightward_;
    BufferPtr values_;
    BufferPtr is_far_;
    /// For the far method alone.
    BufferPtr columns_;
    BufferPtr envelopes_;
    BufferPtr thresholds_;
    BufferPtr out_;
};

}  // namespace

Picture exact_field(const RunImage& labels, const FieldOptions& options, Device& device) {
    return {.shape = {labels.width(), labels.height(), options.format},
            .band_rows = exact_band_rows,
            .make_painter = [plan = std::make_shared<const ExactPlan>(labels, options, device)] {
                return std::make_unique<ExactPainter>(plan);
            }};
}

}  // namespace mapbake
