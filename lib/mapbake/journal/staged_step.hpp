#pragma once

#include <optional>
#include <span>

#include "mapbake/journal/staging.hpp"

namespace mapbake {

/// One tool's run as a step of a bake. Call `reuse`; and if that gives nothing, `start`, do the work, and `finish`.
class StagedStep {
public:
    /// `settings` are the tool's arguments, but for those that cannot change what it writes.
    StagedStep(Staging staging, const std::vector<std::string>& settings);

    /// Stages all of this step's files from the last bake and gives their names, unless an input has changed.
    [[nodiscard]] std::vector<std::string> reuse();
    /// Logs what the process reads and writes from now on.
    void start() const;
    /// For a tool whose outputs `names` depend on only a part of what it takes from earlier steps. `basis` is a hash of
    /// that part. If it and the step's sources are unchanged, stages those files from the last bake and gives the names
    /// of those there were; the tool must then not write them. Call this while no other thread works, and
    /// after reading every source that the other outputs need.
    [[nodiscard]] std::vector<std::string> keep_outputs(std::uint64_t basis, std::span<const char* const> names);
    void finish(std::size_t warnings);

    /// True for only one of the bake's steps that ask with this `topic`.
    [[nodiscard]] bool is_first_with(std::string_view topic) const;

private:
    void take_log();

    Staging staging_;
    Journal plan_;
    Step step_;
    /// What `plan_` has for this step.
    std::optional<Step> last_;
};

}  // namespace mapbake
