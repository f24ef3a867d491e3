#pragma once

#include <cstdint>

#include "mapbake/core/id_map.hpp"
#include "mapbake/core/runs.hpp"

namespace mapbake {

/// Numbers of sixteen bits for a lookup's ids. They all differ if there are so few provinces, and otherwise those of
/// neighbours do.
class ShortIds {
public:
    /// Every id is below `end`.
    ShortIds(const RunImage& lookup, std::size_t end, bool wrap);

    [[nodiscard]] std::uint16_t of(std::uint32_t id) const {
        return static_cast<std::uint16_t>(are_ids_short_ ? id : numbers_.get(id));
    }

private:
    bool are_ids_short_;
    /// Only their low bits count.
    IdMap numbers_;
};

}  // namespace mapbake
