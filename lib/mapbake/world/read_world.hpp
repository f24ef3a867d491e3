#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/io/file.hpp"
#include "mapbake/world/read_options.hpp"
#include "mapbake/world/reading.hpp"

namespace mapbake {

/// Reads a game folder and the mods on top of it, or a plain source: `IMAGE [PROVINCES.csv [COUNTRIES.csv]]`,
/// or a folder that holds those. What the game would accept is at most a warning; the rest throws InputError.
World read_world(const std::vector<Path>& sources, const ReadOptions& options, Diagnostics& diagnostics);

/// The same, with a record of where each fact came from.
Reading read_with_ledger(const std::vector<Path>& sources, const ReadOptions& options, Diagnostics& diagnostics,
                         Ledger::Filter filter = {});

/// The world at one date after another, from files that are read and parsed once.
class History {
public:
    /// Reads as `read_world` does. `diagnostics` must outlive this.
    History(std::vector<Path> sources, ReadOptions options, Diagnostics& diagnostics);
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
    std::unique_ptr<Memory> memory_;
    World first_;
    std::set<std::string> told_;
};

/// What `ReadOptions::game` may be.
std::vector<std::string> known_games();

}  // namespace mapbake
