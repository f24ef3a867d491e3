#include "mapbake/io/png_chain.hpp"

#include <algorithm>
#include <cstring>

#include "mapbake/core/parallel.hpp"
#include "mapbake/io/banded_rows.hpp"

namespace mapbake {

/// To the pictures after it, painting a band is what decoding one is to a file's readers.
class PngChain::Link final : public ImageDecoder {
public:
    Link(ByteSink sink, Picture painted, const PngOptions& options, bool is_read)
        : picture(std::move(painted)),
          is_source(is_read),
          layout_{picture.shape, picture.band_rows},
          compression_(options.compression),
          stream_(std::move(sink), picture.shape, picture.band_rows, options.notes),
          bands_(picture.band_count()),
          rows_(*this) {}

    [[nodiscard]] const ImageLayout& layout() const override { return layout_; }
    [[nodiscard]] BandedRows& rows() { return rows_; }

    void decode(RowRange range, DecodedBand& kept) override {
        const std::size_t row_bytes = picture.shape.row_bytes();
        kept.pitch = static_cast<std::ptrdiff_t>(row_bytes);
        if (is_source) kept.bytes.resize(row_bytes * range.count());
        std::uint8_t* next = kept.bytes.data();
        auto worker = take_worker();
        worker->encoder.begin(range.first == 0);
        worker->painter->paint(range, [&](const Rows& painted) {
            worker->encoder.add(painted);
            for (int i = 0; is_source && i < painted.count; ++i, next += row_bytes)
                std::memcpy(next, painted.row(i), row_bytes);
        });
        bands_[range.first / picture.band_rows] = worker->encoder.end();
        const std::lock_guard lock(mutex_);
        idle_.push_back(std::move(worker));
    }

    /// In order, once the band is painted.
    void write_band(int index) {
        stream_.add(std::exchange(bands_[index], {}));
        if (picture.done_above) picture.done_above(picture.band(index).end);
        if (index + 1 == picture.band_count()) stream_.finish();
    }

    const Picture picture;
    const bool is_source;

private:
    struct Worker {
        std::unique_ptr<Painter> painter;
        BandEncoder encoder;
    };

    std::unique_ptr<Worker> take_worker() {
        std::unique_lock lock(mutex_);
        if (idle_.empty()) {
            lock.unlock();
            return std::make_unique<Worker>(Worker{picture.make_painter(), {picture.shape, compression_}});
        }
        auto worker = std::move(idle_.back());
        idle_.pop_back();
        return worker;
    }

    ImageLayout layout_;
    Compression compression_;
    PngStream stream_;
    std::vector<EncodedBand> bands_;
    BandedRows rows_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Worker>> idle_;
};

PngChain::PngChain() = default;
PngChain::~PngChain() = default;

void PngChain::add(ByteSink sink, Picture picture, const PngOptions& options) {
    links_.push_back(std::make_unique<Link>(std::move(sink), std::move(picture), options, false));
}

RowSource& PngChain::add_source(ByteSink sink, Picture picture, const PngOptions& options) {
    Link& link = *links_.emplace_back(std::make_unique<Link>(std::move(sink), std::move(picture), options, true));
    // Such a picture shares each band out between the threads, which would otherwise sit waiting for it.
    if (link.picture.band_count() < thread_count())
        parallel_for(link.picture.band_count(), [&](int band, int /*worker*/) { link.rows().band(band); });
    return link.rows();
}

void PngChain::write() {
    struct Step {
        /// As a share of the picture's height.
        double start = 0;
        Link* link = nullptr;
        int band = 0;
    };
    // A source runs far enough ahead that no thread waits for it. A reader that does catch up paints the band itself.
    std::vector<Step> steps;
    double lead = 0;
    double reader_band = 0;
    for (std::size_t index = links_.size(); index-- > 0;) {
        Link* const link = links_[index].get();
        const Picture& picture = link->picture;
        const double band_height = 1.0 * picture.band_rows / picture.shape.height;
        if (link->is_source) lead += reader_band * (1 + thread_count() / 2.0);
        for (int band = 0; band < picture.band_count(); ++band)
            steps.push_back({band * band_height - lead, link, band});
        reader_band = band_height;
    }
    std::ranges::stable_sort(steps, {}, &Step::start);
    parallel_for_in_order(
        static_cast<int>(steps.size()),
        [&](int step, int /*worker*/) { steps[step].link->rows().band(steps[step].band); },
        [&](int step) { steps[step].link->write_band(steps[step].band); }, static_cast<int>(links_.size()));
}

}  // namespace mapbake
