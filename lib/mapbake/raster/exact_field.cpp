#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/raster/edge_plane.hpp"
#include "mapbake/raster/field_methods.hpp"

namespace mapbake {
namespace {

constexpr int strip = kernels::STRIP;
constexpr int band_strips = 8;
constexpr int exact_band_rows = band_strips * strip;
/// The near kernel adds two squares in 16 bits, and may search three columns past the radius.
constexpr int largest_near_radius = 124;

/// For each column, how many rows lie between a line across the picture and the nearest edge on one side of it.
using Gaps = std::span<std::int16_t>;

enum class Way { down, up };

/// Moves that line over a strip with the edges `above`, away from the side on which it looks.
template <Way Direction>
void cross_strip(const std::uint16_t* above, const std::int16_t* from, Gaps to) {
    // A float's exponent is the number of its highest bit, and compilers vectorise this.
    const auto highest_bit = [](int bits) { return (std::bit_cast<int>(static_cast<float>(bits)) >> 23) - 127; };
    for (std::size_t x = 0; x < to.size(); ++x) {
        const int bits = above[x];
        const int own = Direction == Way::down ? strip - highest_bit(bits) : highest_bit(bits & -bits);
        const int none = -static_cast<int>(bits == 0);
        to[x] = static_cast<std::int16_t>(std::min<int>((own & ~none) | ((from[x] + strip) & none), kernels::FAR_AWAY));
    }
}

/// What all threads share. A band needs no halo, only each column's gaps above and below it, whatever the radius.
struct ExactPlan {
    ExactPlan(const RunImage& image, const FieldOptions& field, Device& on)
        : labels(image),
          options(field),
          device(on),
          parameters(field_parameters(image, field)),
          thresholds(field_thresholds(field)) {
        const int near_radius = parameters.near_radius = std::min(options.radius, largest_near_radius);
        parameters.root_scale = (1 << 15) / near_radius;
        parameters.value_scale =
            static_cast<int>(std::lround(255.0 * (1 << 22) / parameters.root_scale / options.radius));
        parameters.margin = round_up(near_radius + 3, max_lanes);
        parameters.pitch = round_up(labels.width(), max_lanes) + 2 * parameters.margin;
        find_gaps();
        if (parameters.value_bytes == 1) return;
        for (std::uint32_t square = 0, value = 0; std::cmp_less_equal(square, near_radius * near_radius); ++square) {
            while (square >= thresholds[value + 1]) ++value;
            values.push_back(static_cast<std::uint16_t>(value));
        }
    }

    [[nodiscard]] PaddedRow layout() const { return {parameters.width, parameters.margin, parameters.pitch}; }

    void find_gaps() {
        const std::size_t pitch = parameters.pitch;
        const int bands = ceil_div(labels.height(), exact_band_rows);
        above.assign(bands + 1, std::vector<std::int16_t>(pitch, kernels::FAR_AWAY));
        below = above;
        // The painter finds these edges again, which spares holding those of the whole picture.
        // First within each band, and then on through the bands that have no edge in a column.
        std::vector<std::vector<std::uint16_t>> planes(thread_count());
        parallel_for(bands, [&](int band, int worker) {
            std::vector<std::uint16_t>& edges = planes[worker];
            edges.assign(edge_plane_size(exact_band_rows, layout()), 0);
            const int first = band * exact_band_rows;
            paint_edges_above(labels, {first, std::min(first + exact_band_rows, labels.height())}, options.wrap,
                              layout(), edges.data());
            for (int i = 0; i < band_strips; ++i) {
                cross_strip<Way::down>(&edges[2 * pitch * i], above[band + 1].data(), above[band + 1]);
                cross_strip<Way::up>(&edges[2 * pitch * (band_strips - 1 - i)], below[band].data(), below[band]);
            }
        });
        const auto propagate = [](Gaps from, Gaps to) {
            for (std::size_t x = 0; x < to.size(); ++x)
                to[x] = static_cast<std::int16_t>(std::min<int>(to[x], from[x] + exact_band_rows));
        };
        for (int band = 1; band < bands; ++band) {
            propagate(above[band], above[band + 1]);
            propagate(below[bands - band], below[bands - band - 1]);
        }
    }

    const RunImage& labels;
    FieldOptions options;
    Device& device;
    kernels::FieldParameters parameters;
    std::vector<std::uint32_t> thresholds;
    /// For each square up to the near radius. Empty for 8 bits, whose values the kernel computes.
    std::vector<std::uint16_t> values;
    /// The gaps from the top of each band, and from the bottom of the last.
    std::vector<std::vector<std::int16_t>> above;
    std::vector<std::vector<std::int16_t>> below;
};

class ExactPainter final : public Painter {
public:
    explicit ExactPainter(std::shared_ptr<const ExactPlan> plan)
        : plan_(std::move(plan)),
          p_(plan_->parameters),
          launch_rows_(plan_->device.launch_rows(exact_band_rows, strip, p_.out_pitch)),
          queue_(plan_->device.make_queue()) {
        const std::size_t rows = launch_rows_;
        const std::size_t row_bytes = p_.pitch * sizeof(std::int16_t);
        edges_ = queue_->make_buffer((edge_plane_size(exact_band_rows, plan_->layout()) + 1) * sizeof(std::uint16_t));
        seeds_ = queue_->make_buffer(row_bytes * 2 * band_strips);
        leftward_ = queue_->make_buffer(rows * row_bytes);
        rightward_ = queue_->make_buffer(rows * row_bytes);
        least_ = queue_->make_buffer(rows / strip * row_bytes);
        values_ = plan_->values.empty() ? queue_->make_buffer(0) : queue_->upload(std::span(plan_->values));
        is_far_ = queue_->make_buffer(rows / kernels::NEAR_ROWS * p_.pitch);
        columns_ = queue_->make_buffer(reaches_far() ? rows * row_bytes : 0);
        if (reaches_far()) {
            envelopes_ = queue_->make_buffer(rows * (p_.width + 2 * p_.overlap) * 2 * sizeof(int));
            thresholds_ = queue_->upload(std::span(plan_->thresholds));
        }
        out_ = queue_->make_buffer(rows * p_.out_pitch);
    }

    void paint(RowRange band, const RowSink& sink) override {
        paint_edges(plan_->labels, band, plan_->options.wrap, plan_->layout(), edges_->write<std::uint16_t>());
        write_seeds(band);
        const Device& device = plan_->device;
        for (int first = band.first; first < band.end; first += launch_rows_) {
            p_.first_strip = (first - band.first) / strip;
            p_.rows = std::min(launch_rows_, band.end - first);
            queue_->run({"field", "field_columns"}, {device.vectors(p_.pitch), ceil_div(p_.rows, strip)},
                        {edges_.get(), seeds_.get()}, {columns_.get(), leftward_.get(), rightward_.get(), least_.get()},
                        p_);
            queue_->run({"field", "field_near"}, {device.vectors(p_.width), ceil_div<int>(p_.rows, kernels::NEAR_ROWS)},
                        {leftward_.get(), rightward_.get(), least_.get(), values_.get()}, {is_far_.get(), out_.get()},
                        p_);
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

    void write_seeds(RowRange band) {
        const std::size_t pitch = p_.pitch;
        const std::size_t last = ceil_div(band.count(), strip) - 1;
        const std::uint16_t* edges = edges_->write<std::uint16_t>();
        const auto seeds = [&](std::size_t row) { return Gaps(seeds_->write<std::int16_t>() + row * pitch, pitch); };
        std::ranges::copy(plan_->above[band.first / exact_band_rows], seeds(0).begin());
        std::ranges::copy(plan_->below[band.first / exact_band_rows + 1], seeds(2 * last + 1).begin());
        for (std::size_t upper = 0, lower = last; upper < last; ++upper, --lower) {
            cross_strip<Way::down>(edges + 2 * upper * pitch, seeds(2 * upper).data(), seeds(2 * upper + 2));
            cross_strip<Way::up>(edges + 2 * lower * pitch, seeds(2 * lower + 1).data(), seeds(2 * lower - 1));
        }
    }

    std::shared_ptr<const ExactPlan> plan_;
    kernels::FieldParameters p_;
    int launch_rows_;
    std::unique_ptr<Queue> queue_;
    BufferPtr edges_;
    BufferPtr seeds_;
    BufferPtr leftward_;
    BufferPtr rightward_;
    BufferPtr least_;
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
