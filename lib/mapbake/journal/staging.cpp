#include "mapbake/journal/staging.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "mapbake/core/error.hpp"
#include "mapbake/core/hash.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/folder/file_names.hpp"
#include "mapbake/io/image_notes.hpp"

namespace mapbake {
namespace {

namespace fs = std::filesystem;

constexpr const char* journal_name = ".mapbake-journal";
constexpr const char* plan_name = ".plan";
constexpr std::string_view step_prefix = ".step-";

/// A hard link would change the file's stamp. Not every file system has symbolic ones.
void link_or_copy(const Path& file, const Path& link) {
    std::error_code failure;
    fs::create_symlink(fs::absolute(file), link, failure);
    if (failure) fs::copy_file(file, link);
}

/// Without the PNG reader, whose libraries would have to be loaded by every bake.
bool has_source_note(const Path& png) {
    return read_file(png.string()).find(encode_notes({{"source", ""}})) != std::string::npos;
}

bool is_optional_output(const std::string& name) {
    return name.starts_with("map@") || name == "map.svg" || name == file_names::borders;
}

bool is_source(const Path& path, const Journal& journal) {
    return std::ranges::any_of(journal.steps, [&](const Step& step) { return was_read(path, step.sources); });
}

}  // namespace

Staging::Staging(std::string stage) : stage_(std::move(stage)), folder_(Path(stage_).parent_path()) {
    if (folder_.empty() || !Path(stage_).filename().string().starts_with(own_file_prefix))
        throw UsageError(stage_ + " is not the hidden folder of a bake");
}

Journal Staging::journal() const {
    return load_journal(folder_ / journal_name);
}

std::uint64_t Staging::key_of(const std::vector<std::string>& words) const {
    std::uint64_t key = hash_text(fs::canonical(folder_).string(), hash_text(executable_path().string()));
    for (const std::string_view word : words) {
        const bool is_staged = word.starts_with(stage_);
        key = hash_text(word.substr(is_staged ? stage_.size() : 0), key + (is_staged ? 1 : 0));
    }
    return key;
}

bool Staging::are_intact(std::span<const Step> steps) const {
    std::vector<const FileUse*> outputs;
    std::vector<const FileUse*> inputs;
    for (const Step& step : steps) {
        for (const FileUse& use : step.outputs) outputs.push_back(&use);
        for (const FileUse& use : step.programs) inputs.push_back(&use);
        for (const FileUse& use : step.sources) inputs.push_back(&use);
    }
    constexpr std::size_t batch = 256;
    const std::size_t batches = ceil_div(inputs.size(), batch);
    std::atomic<bool> is_intact = true;
    parallel_for(static_cast<int>(batches + outputs.size()), [&](std::size_t task, int /*worker*/) {
        if (task >= batches) {
            // An output's stamp proves nothing, since it changes last of all, when the file is moved in.
            const FileUse& output = *outputs[task - batches];
            if (is_intact && hash_file(folder_ / output.path) != output.content) is_intact = false;
        }
        for (std::size_t i = task * batch; i < std::min((task + 1) * batch, inputs.size()) && is_intact; ++i) {
            if (!is_unchanged(*inputs[i])) is_intact = false;
        }
    });
    return is_intact;
}

void Staging::clear() const {
    fs::remove_all(stage_);
    // On a read-only file system even removing nothing fails.
    if (fs::exists(fs::symlink_status(staged(file_names::world)))) fs::remove(staged(file_names::world));
}

void Staging::begin(const Journal& plan) const {
    save_journal(plan, staged(plan_name));
}

Journal Staging::plan() const {
    return load_journal(staged(plan_name));
}

void Staging::carry_over(const std::string& name) const {
    link_or_copy(folder_ / name, staged(name));
}

Journal Staging::outcome() const {
    Journal outcome{plan().key};
    for (const FolderEntry& entry : list_folder(stage_)) {
        if (!entry.name.starts_with(step_prefix)) continue;
        Journal one = load_journal(staged(entry.name));
        if (one.steps.empty()) throw SystemError({staged(entry.name).string()}, "this file is damaged");
        outcome.steps.push_back(std::move(one.steps.front()));
    }
    std::ranges::sort(outcome.steps, {}, &Step::key);
    for (const Step& step : outcome.steps) {
        for (const FileUse& output : step.outputs) {
            const Path target = folder_ / output.path;
            if (is_source(target, outcome)) throw overwrite_error(target);
            if (fs::is_directory(target))
                throw SystemError({target.string()}, "this is a folder, and cannot be replaced by a file");
        }
    }
    return outcome;
}

std::vector<std::string> Staging::commit(Journal outcome) const {
    std::vector<std::string> changed;
    for (const Step& step : outcome.steps) {
        for (const FileUse& output : step.outputs) {
            const Path path = staged(output.path);
            const Path old = folder_ / output.path;
            if (fs::is_symlink(path)) continue;
            if (std::error_code absent;
                fs::file_size(old, absent) != fs::file_size(path) || hash_file(old) != output.content)
                changed.push_back(output.path);
        }
    }
    // In this order, the journal knows of every file that a kill can leave. Their hashes tell which are out of date.
    const auto is_left_over = [&](const std::string& name) {
        return outcome.hash_of(name) == 0 && fs::is_regular_file(folder_ / name) && !is_source(folder_ / name, outcome);
    };
    // A picture at another scale stays for as long as it shows the same map. No tool has its step's key.
    const bool is_same_map = std::ranges::all_of(changed, is_optional_output);
    Step older;
    for (const Step& step : journal().steps) {
        for (const FileUse& output : step.outputs) {
            if (!is_left_over(output.path) || hash_file(folder_ / output.path) != output.content) continue;
            if (is_same_map && is_optional_output(output.path)) {
                older.outputs.push_back(output);
            } else {
                fs::remove(folder_ / output.path);
            }
        }
    }
    if (!older.outputs.empty()) outcome.steps.push_back(std::move(older));
    save_journal(outcome, staged(journal_name));
    // Later tools would draw these, so those that 'lookup' has noted as its own go even with no journal.
    for (const char* name : {file_names::stripe_map, file_names::river_map, file_names::heights}) {
        if (is_left_over(name) && has_source_note(folder_ / name)) fs::remove(folder_ / name);
    }
    if (hash_file(staged(journal_name)) != hash_file(folder_ / journal_name))
        fs::rename(staged(journal_name), folder_ / journal_name);
    for (const std::string& name : changed) fs::rename(staged(name), folder_ / name);
    clear();
    return changed;
}

Path Staging::staged(const std::string& name) const {
    return name == file_names::world ? Path(stage_ + ".json") : Path(stage_) / name;
}

void Staging::record(const Step& step) const {
    // The tools after 'lookup' find the world in the folder that they are given.
    if (std::ranges::find(step.outputs, file_names::world, &FileUse::path) != step.outputs.end())
        link_or_copy(staged(file_names::world), Path(stage_) / file_names::world);
    save_journal({0, {step}}, staged(std::string(step_prefix) + hash_to_string(step.key)));
}

}  // namespace mapbake
