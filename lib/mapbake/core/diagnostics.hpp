#pragma once

#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mapbake/core/error.hpp"

namespace mapbake {

/// Something odd in the input that did not stop the work.
struct Warning {
    std::string_view code;  ///< A stable name for this kind of oddity: a literal such as "undefined-color".
    Location where;
    std::string message;
};

/// Collects warnings in the order given. Not thread-safe: give each task its own, and `absorb` them in order.
class Diagnostics {
public:
    void warn(std::string_view code, Location where, std::string message) {
        warnings_.push_back({code, std::move(where), std::move(message)});
    }

    /// Moves the warnings of `other` to the end of these.
    void absorb(Diagnostics& other) {
        std::move(other.warnings_.begin(), other.warnings_.end(), std::back_inserter(warnings_));
        other.warnings_.clear();
    }

    [[nodiscard]] const std::vector<Warning>& warnings() const { return warnings_; }

private:
    std::vector<Warning> warnings_;
};

}  // namespace mapbake
