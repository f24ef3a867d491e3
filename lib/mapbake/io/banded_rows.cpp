#include "mapbake/io/banded_rows.hpp"

#include <algorithm>

#include "mapbake/core/numbers.hpp"

namespace mapbake {

BandedRows::BandedRows(ImageDecoder& decoder)
    : decoder_(decoder), layout_(decoder.layout()), slots_(ceil_div(layout_.shape.height, layout_.band_rows)) {}

void BandedRows::visit(RowRange rows, const Visitor& visitor) {
    const int band_rows = layout_.band_rows;
    // The thread before this one is likely to be busy with the band at the top, so start from the bottom.
    for (int index = (rows.end - 1) / band_rows; index >= rows.first / band_rows; --index) band(index);
    for (int y = rows.first; y < rows.end;) {
        const DecodedBand& held = band(y / band_rows);
        for (int i = y % band_rows; i < band_rows && y < rows.end; ++i, ++y)
            visitor(y, held.bytes.data() + held.first + i * held.pitch);
    }
}

void BandedRows::release_above(int y) {
    const std::lock_guard lock(spare_mutex_);
    for (; released_ < std::min(y, layout_.shape.height) / layout_.band_rows; ++released_) {
        if (slots_[released_].is_ready) spare_.push_back(std::move(slots_[released_].band));
    }
}

const DecodedBand& BandedRows::band(int index) {
    if (!layout_.is_sequential) {
        decode(index);
    } else if (!slots_[index].is_ready) {
        const std::lock_guard lock(sequence_mutex_);
        while (next_in_sequence_ <= index) {
            decode(next_in_sequence_);
            ++next_in_sequence_;
        }
    }
    return slots_[index].band;
}

void BandedRows::decode(int index) {
    Slot& slot = slots_[index];
    const std::lock_guard lock(slot.mutex);
    if (slot.failure) std::rethrow_exception(slot.failure);
    if (slot.is_ready) return;
    slot.band = take_spare();
    const int first = index * layout_.band_rows;
    try {
        decoder_.decode({first, std::min(first + layout_.band_rows, layout_.shape.height)}, slot.band);
    } catch (...) {
        slot.failure = std::current_exception();
        throw;
    }
    slot.is_ready = true;
}

DecodedBand BandedRows::take_spare() {
    const std::lock_guard lock(spare_mutex_);
    if (spare_.empty()) return {};
    DecodedBand spare = std::move(spare_.back());
    spare_.pop_back();
    return spare;
}

}  // namespace mapbake
