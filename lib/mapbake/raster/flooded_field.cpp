#include <algorithm>
#include <bit>
#include <memory>

#include "mapbake/compute/host_device.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/raster/edge_plane.hpp"
#include "mapbake/raster/field_methods.hpp"

namespace mapbake {
namespace {

/// Halving jumps from half the radius. One short jump before them and two after mend most of what the long ones miss.
std::vector<int> flood_steps(int reach) {
    std::vector<int> steps{1};
    for (unsigned step = std::bit_ceil(static_cast<unsigned>(reach)) / 2; step > 0; step /= 2)
        steps.push_back(static_cast<int>(step));
    steps.insert(steps.end(), {2, 1});
    return steps;
}

/// Floods each band together with a halo of one radius. A map that wraps is unrolled by the overlap on each side.
class FloodPainter final : public Painter {
public:
    FloodPainter(const RunImage& labels, const FieldOptions& options, Device& device, int band_rows)
        : labels_(labels),
          options_(options),
          wants_threads_(ceil_div(labels.height(), band_rows) < thread_count()),
          p_{.field = field_parameters(labels, options)} {
        p_.field.margin = kernels::FLOOD_GUARD + p_.field.overlap;
        p_.field.pitch = round_up(p_.field.width, max_lanes) + 2 * p_.field.margin + max_lanes;
        const int most_rows = std::min(band_rows + 2 * options.radius, labels.height());
        const std::size_t cells = static_cast<std::size_t>(p_.field.pitch) * most_rows;
        // With a huge radius even one band can be too much for a device. The host gives the same bytes.
        device_ = cells * sizeof(int) <= device.traits().buffer_limit ? &device : &host_device();
        queue_ = device_->make_queue();
        edges_ = queue_->make_buffer(edge_plane_size(most_rows, layout()) * sizeof(std::uint16_t));
        seeds_ = queue_->make_buffer(cells * sizeof(int));
        spare_ = queue_->make_buffer(cells * sizeof(int));
        thresholds_ = queue_->upload<std::uint32_t>(field_thresholds(options));
        out_ = queue_->make_buffer(static_cast<std::size_t>(p_.field.out_pitch) * out_rows);
    }

    void paint(RowRange band, const RowSink& sink) override {
        auto& field = p_.field;
        const RowRange rows{std::max(band.first - field.radius, 0),
                            std::min(band.end + field.radius, labels_.height())};
        field.rows = rows.count();
        paint_edges(labels_, rows, options_.wrap, layout(), edges_->write<std::uint16_t>());
        queue_->run({"flood", "flood_seed"}, {field.pitch, field.rows, wants_threads_}, {edges_.get()},
                    {seeds_.get(), spare_.get()}, p_);
        for (const int step : flood_steps(std::min(field.radius, std::max(field.width, field.rows)))) {
            p_.step = step;
            queue_->run({"flood", "flood_step"},
                        {device_->wide_vectors(field.width + 2 * field.overlap), field.rows, wants_threads_},
                        {seeds_.get()}, {spare_.get()}, p_);
            seeds_.swap(spare_);
        }
        for (int first = band.first; first < band.end; first += out_rows) {
            const int count = std::min(out_rows, band.end - first);
            p_.first_out_row = first - rows.first;
            queue_->run({"flood", "flood_finish"}, {device_->wide_vectors(field.width), count, wants_threads_},
                        {seeds_.get(), thresholds_.get()}, {spare_.get(), out_.get()}, p_);
            sink({out_->read(), static_cast<std::size_t>(field.out_pitch), count});
        }
    }

private:
    static constexpr int out_rows = 128;

    [[nodiscard]] PaddedRow layout() const { return {p_.field.width, p_.field.margin, p_.field.pitch}; }

    const RunImage& labels_;
    FieldOptions options_;
    bool wants_threads_;
    kernels::FloodParameters p_;
    Device* device_ = nullptr;
    std::unique_ptr<Queue> queue_;
    BufferPtr edges_;
    BufferPtr seeds_;
    BufferPtr spare_;
    BufferPtr thresholds_;
    BufferPtr out_;
};

}  // namespace

Picture flooded_field(const RunImage& labels, const FieldOptions& options, Device& device) {
    // Bands that would each need most of the map as their halo are better done as one.
    const int band_rows = 6 * options.radius > labels.height() ? labels.height() : std::max(256, 4 * options.radius);
    return {.shape = {labels.width(), labels.height(), options.format},
            .band_rows = band_rows,
            .make_painter = [&labels, options, &device, band_rows] {
                return std::make_unique<FloodPainter>(labels, options, device, band_rows);
            }};
}

}  // namespace mapbake
