#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "mapbake/world/read_world.hpp"

namespace mapbake {

/// The world at one date after another, from files that are read and parsed once.
class History {
public:
    /// Reads as `read_world` does. `diagnostics` and `storage` must outlive this.
    History(std::vector<Path> sources, ReadOptions options, Diagnostics& diagnostics, Storage& storage);
    ~History();

    /// The world at the options' date.
    [[nodiscard]] const World& first() const { return first_; }
    /// What `read_world` would give with this date. Its warnings go to `found`.
    World at(Date date, Diagnostics& found);
    /// Passes on those warnings that are not yet known.
    void tell_new(const Diagnostics& found);

    struct Memory;

private:
    std::vector<Path> sources_;
    ReadOptions options_;
    Diagnostics& diagnostics_;
    Storage& storage_;
    std::unique_ptr<Memory> memory_;
    World first_;
    std::set<std::string> told_;
};

}  // namespace mapbake
