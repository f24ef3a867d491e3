#include "mapbake/journal/staged_step.hpp"

#include <algorithm>
#include <utility>

#include "mapbake/core/hash.hpp"
#include "mapbake/folder/file_names.hpp"

namespace mapbake {

StagedStep::StagedStep(Staging staging, const std::vector<std::string>& settings)
    : staging_(std::move(staging)), plan_(staging_.plan()), step_{staging_.key_of(settings)} {
    const auto last = std::ranges::find(plan_.steps, step_.key, &Step::key);
    if (last != plan_.steps.end()) last_ = *last;
}

std::vector<std::string> StagedStep::reuse() {
    const auto is_same = [&](const FileUse& input) {
        const Path path = staging_.staged(input.path);
        if (input.kind == FileUse::Kind::sought) return std::filesystem::exists(path) == (input.content != 0);
        return plan_.hash_of(input.path) != 0 && hash_file(path) == plan_.hash_of(input.path);
    };
    if (!last_ || !std::ranges::all_of(last_->taken, is_same) || !staging_.are_intact({&*last_, 1})) return {};
    std::vector<std::string> names;
    for (const FileUse& output : last_->outputs) staging_.carry_over(names.emplace_back(output.path));
    staging_.record(*last_);
    return names;
}

void StagedStep::start() const {
    start_file_log(staging_.stage());
    // Opening it is enough to log it.
    const InputFile program(executable_path().string());
}

std::vector<std::string> StagedStep::keep_outputs(std::uint64_t basis, std::span<const char* const> names) {
    step_.basis = basis;
    if (!last_ || last_->basis != basis) return {};
    take_log();
    std::vector<std::string> kept;
    if (staging_.are_intact({&*last_, 1})) {
        for (const FileUse& output : last_->outputs) {
            if (std::ranges::count(names, output.path) == 0) continue;
            staging_.carry_over(kept.emplace_back(output.path));
            step_.outputs.push_back(output);
        }
        // The work that is skipped would have read these, and may have warned.
        step_.sources = last_->sources;
        step_.warnings = last_->warnings;
    }
    start_file_log(staging_.stage());
    return kept;
}

void StagedStep::finish(std::size_t warnings) {
    take_log();
    step_.warnings = std::max<std::uint64_t>(step_.warnings, warnings);
    std::erase_if(step_.taken, [&](const FileUse& input) {
        return std::ranges::count(step_.outputs, input.path, &FileUse::path) > 0;
    });
    staging_.record(step_);
}

bool StagedStep::is_first_with(std::string_view topic) const {
    return std::filesystem::create_directory(staging_.staged(".topic-" + hash_to_string(hash_text(topic))));
}

void StagedStep::take_log() {
    const std::string program = executable_path().string();
    const Path world = staging_.staged(file_names::world);
    for (FileUse& use : finish_file_log()) {
        if (!use.path.starts_with(staging_.stage())) {
            if (use.kind != FileUse::Kind::written)
                (use.path == program ? step_.programs : step_.sources).push_back(std::move(use));
            continue;
        }
        const Path path = use.path;
        use.path = path == world ? file_names::world : path.filename().string();
        if (use.kind != FileUse::Kind::written) {
            step_.taken.push_back({use.kind, use.path, 0, use.content != 0 ? 1U : 0U});
        } else if (path == staging_.staged(use.path)) {
            step_.outputs.push_back(std::move(use));
        }
    }
}

}  // namespace mapbake
