#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/core/error.hpp"
#include "mapbake/core/text.hpp"

namespace mapbake {

/// Turns byte offsets in a text into lines and columns.
class LineIndex {
public:
    explicit LineIndex(std::string_view text) {
        for (std::string_view rest = text; take_line(rest), !rest.empty();)
            starts_.push_back(text.size() - rest.size());
    }

    [[nodiscard]] Location locate(const std::string& file, std::size_t offset) const {
        const auto after = std::upper_bound(starts_.begin(), starts_.end(), offset);
        return {file, static_cast<int>(after - starts_.begin()), static_cast<int>(offset - after[-1]) + 1};
    }

private:
    std::vector<std::size_t> starts_{0};
};

}  // namespace mapbake
