#include "mapbake/edit/changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "mapbake/core/error.hpp"
#include "mapbake/io/file.hpp"

namespace mapbake {
namespace {

namespace fs = std::filesystem;

/// The files and folders that a write has made so far, which go again unless it succeeds.
struct Litter {
    Litter() = default;
    Litter(const Litter&) = delete;
    Litter& operator=(const Litter&) = delete;
    ~Litter() {
        std::error_code ignored;
        for (; !paths.empty(); paths.pop_back()) fs::remove(paths.back(), ignored);
    }

    void add_with_missing_folders(const Path& path) {
        if (!fs::exists(path.parent_path())) add_with_missing_folders(path.parent_path());
        paths.push_back(path);
    }

    std::vector<Path> paths;
};

}  // namespace

void FileChange::tidy() {
    std::erase_if(splices, [&](const Splice& splice) {
        return std::string_view(old_text).substr(splice.begin, splice.end - splice.begin) == splice.text;
    });
    std::ranges::stable_sort(splices, {}, &Splice::begin);
    splices.erase(std::unique(splices.begin(), splices.end()), splices.end());
}

void write_changes(std::span<const FileChange> changes) {
    Litter litter;
    std::vector<std::pair<Path, Path>> renames;
    const unsigned mark = std::random_device()();
    for (const FileChange& change : changes) {
        const Path target = fs::weakly_canonical(fs::absolute(change.to));
        const Path staged = target.parent_path() / fmt::format(".mapbake-{}-{}.tmp", mark, renames.size());
        litter.add_with_missing_folders(staged);
        try {
            write_file(staged, change.new_text());
        } catch (const SystemError& error) {
            throw SystemError({change.to}, error.what());
        }
        if (fs::exists(target)) fs::permissions(staged, fs::status(target).permissions());
        renames.emplace_back(staged, target);
    }
    for (const auto& [staged, target] : renames) fs::rename(staged, target);
    litter.paths.clear();
}

}  // namespace mapbake
