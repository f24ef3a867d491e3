#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <vector>

#include "mapbake/io/image_decoder.hpp"

namespace mapbake {

/// Decodes each band once, on whichever thread needs it first, and keeps it until it is released.
class BandedRows final : public RowSource {
public:
    /// `decoder` must outlive this.
    explicit BandedRows(ImageDecoder& decoder);

    [[nodiscard]] ImageShape shape() const override { return layout_.shape; }
    void visit(RowRange rows, const Visitor& visitor) override;
    void release_above(int y) override;

    const DecodedBand& band(int index);

private:
    struct Slot {
        std::mutex mutex;
        std::atomic<bool> is_ready = false;
        std::exception_ptr failure;
        DecodedBand band;
    };

    void decode(int index);
    DecodedBand take_spare();

    ImageDecoder& decoder_;
    const ImageLayout& layout_;
    std::vector<Slot> slots_;
    std::mutex sequence_mutex_;
    int next_in_sequence_ = 0;
    std::mutex spare_mutex_;
    std::vector<DecodedBand> spare_;
    int released_ = 0;
};

}  // namespace mapbake
