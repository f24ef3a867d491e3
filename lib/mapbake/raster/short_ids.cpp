#include "mapbake/raster/short_ids.hpp"

#include "mapbake/core/numbers.hpp"

namespace mapbake {

ShortIds::ShortIds(const RunImage& lookup, std::size_t end, bool wrap) : are_ids_short_(end <= 1U << 16U) {
    if (are_ids_short_) return;
    std::uint32_t count = 0;
    for (const Run& run : lookup.runs()) {
        if (numbers_.get(run.value) == 0) numbers_.set(run.value, ++count);
    }
    // Of two neighbours with one number, the later draws another. It is the smaller, as a rule, and so the less likely
    // to clash again. Only a picture that was made to clash is not rid of them in a few rounds.
    constexpr int most_rounds = 32;
    bool has_clash = count > 1U << 16U;
    for (int round = 0; has_clash && round < most_rounds; ++round) {
        has_clash = false;
        for_each_contact(lookup, wrap, [&](std::uint32_t a, std::uint32_t b) {
            if (of(a) != of(b)) return;
            has_clash = true;
            ++count;
            numbers_.set(numbers_.get(a) > numbers_.get(b) ? a : b,
                         static_cast<std::uint32_t>(scramble(count)) | 1U << 31U);
        });
    }
}

}  // namespace mapbake
