#pragma once

#include <cstdint>
#include <vector>

namespace mapbake {

/// A table from ids or packed colours (up to 2^24 inclusive) to numbers, with 0 for those never set.
/// Its lookups run once for each run of a map, so it is a flat hash table.
class IdMap {
public:
    [[nodiscard]] std::uint32_t get(std::uint32_t key) const { return slots_[find(key)].value; }

    /// `value` must not be 0.
    void set(std::uint32_t key, std::uint32_t value) {
        Slot& slot = slots_[find(key)];
        const bool is_new = slot.value == 0;
        slot = {key, value};
        if (is_new && ++count_ * 3 > slots_.size()) grow();
    }

private:
    struct Slot {
        std::uint32_t key = 0;
        std::uint32_t value = 0;
    };

    [[nodiscard]] std::size_t find(std::uint32_t key) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = (key * std::uint64_t{0x9E3779B97F4A7C15}) >> 36U & mask;
        while (slots_[at].value != 0 && slots_[at].key != key) at = (at + 1) & mask;
        return at;
    }

    void grow() {
        std::vector<Slot> old(slots_.size() * 2);
        old.swap(slots_);
        for (const Slot& slot : old) {
            if (slot.value != 0) slots_[find(slot.key)] = slot;
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(256);
    std::size_t count_ = 0;
};

}  // namespace mapbake
