#include "mapbake/storage/output_set.hpp"

#include <fmt/core.h>

#include "mapbake/storage/file_use.hpp"
#include "mapbake/storage/output_folder.hpp"

namespace mapbake {

OutputSet::OutputSet(const Storage& inputs, std::function<bool(const Path&)> is_protected)
    : inputs_(inputs), is_protected_(std::move(is_protected)) {}

OutputSet::~OutputSet() {
    files_.clear();
    folders_.clear();
    // The locks are still held, so whoever waits for one finds the folder either whole or gone.
    for (; !made_folders_.empty(); made_folders_.pop_back()) platform::remove_entry(made_folders_.back());
}

OutputFile& OutputSet::open(const Path& path, IfEqual if_equal) {
    if (path == "-" || platform::status_of(path).type == FileType::other) return add({std::make_unique<Draft>(path)});
    guard(path);
    if (platform::is_standard_output(path)) return open("-");
    const Path target = platform::real_path(path);
    // A path such as `new/../table.csv` leads nowhere until its folders are made.
    guard(target);
    reserve(path, target);
    return add({std::make_unique<Draft>(path, target, own_file_prefix), if_equal});
}

void OutputSet::write(const Path& path, std::string_view content, IfEqual if_equal) {
    open(path, if_equal).write(content);
}

void OutputSet::update(const Path& path, std::optional<std::string> old_content, std::string_view content) {
    const Path target = platform::real_path(path.parent_path()) / path.filename();
    reserve(path, target);
    fill(
        add({std::make_unique<Draft>(path, target, own_file_prefix), IfEqual::keep_date, true, std::move(old_content)}),
        [&](OutputFile& file) { file.write(content); });
}

OutputFolder& OutputSet::folder(const Path& path, FolderRules rules) {
    return *folders_.emplace_back(std::make_unique<OutputFolder>(*this, path, std::move(rules)));
}

void OutputSet::commit() {
    if (!interrupt_delay_) interrupt_delay_.emplace();
    check_updates();
    for (const Named& file : files_) {
        // The run may have read more since the file was opened.
        if (!file.is_update && !file.draft->target().empty()) guard(file.draft->target());
    }
    for (const auto& folder : folders_) folder->decide();

    for (const Named& file : files_) {
        if (file.draft->target().empty()) {
            file.draft->close();
        } else if (!file.draft->equals_target()) {
            prepare(*file.draft);
        }
    }
    for (const auto& folder : folders_) folder->prepare();

    // From here on nothing is read or written, so neither a full disk nor an interruption can part the files.
    for (const auto& folder : folders_) folder->place();
    for (const Named& file : files_) {
        Draft& draft = *file.draft;
        if (draft.target().empty()) continue;
        if (!draft.equals_target()) {
            draft.place();
        } else if (file.if_equal == IfEqual::touch) {
            platform::touch(draft.target());
        }
    }
    made_folders_.clear();
    locks_.clear();
    interrupt_delay_.reset();
}

std::vector<std::pair<Path, Path>> OutputSet::set_aside() const {
    std::vector<std::pair<Path, Path>> all;
    for (const auto& folder : folders_) all.insert(all.end(), folder->set_aside_.begin(), folder->set_aside_.end());
    return all;
}

void OutputSet::check_updates() {
    // In one order, so that no two runs wait for each other.
    std::set<Path> folders;
    for (const Named& file : files_) {
        if (file.is_update) folders.insert(file.draft->target().parent_path());
    }
    for (const Path& folder : folders) lock(folder);
    for (const Named& file : files_) {
        if (!file.is_update) continue;
        const Path& target = file.draft->target();
        Storage& disk = Storage::unrecorded();
        if ((disk.exists(target) ? std::optional(disk.read(target)) : std::nullopt) != file.old_content)
            throw Conflict({file.draft->name().string()}, "another program keeps changing this file");
    }
}

bool OutputSet::is_input(const Path& path) {
    if (!inputs_.names_of(path).empty()) return true;
    const std::lock_guard lock(mutex_);
    return is_protected_ && is_protected_(path);
}

void OutputSet::guard(const Path& path) {
    const FileType type = platform::status_of(path).type;
    if (type == FileType::folder || !path.has_filename())
        throw SystemError({path.string()}, "this is a folder, and cannot be replaced by a file");
    if (type == FileType::file && is_input(path))
        throw UsageError(fmt::format("that would overwrite {}, which is needed as an input", path.string()));
}

void OutputSet::reserve(const Path& name, const Path& target) {
    const std::lock_guard lock(mutex_);
    if (!targets_.insert(target.string()).second)
        throw UsageError(fmt::format("two outputs would both be {}: each needs a file of its own", name.string()));
}

void OutputSet::fill(Draft& draft, const std::function<void(OutputFile&)>& writer) {
    constexpr std::size_t most_left_open = 64;
    writer(draft);
    std::unique_lock lock(mutex_);
    if (++filled_ <= most_left_open) return;
    lock.unlock();
    draft.close();
}

Draft& OutputSet::add(Named file) {
    const std::lock_guard lock(mutex_);
    return *files_.emplace_back(std::move(file)).draft;
}

void OutputSet::lock(const Path& folder) {
    if (!interrupt_delay_ && platform::status_of(folder).type == FileType::missing) interrupt_delay_.emplace();
    if (locked_.insert(folder).second) locks_.emplace_back(folder, made_folders_);
}

void OutputSet::prepare(Draft& draft) {
    platform::make_folders(draft.target().parent_path(), made_folders_);
    draft.close();
}

void write_file(const Path& path, const std::function<void(OutputFile&)>& writer) {
    OutputSet outputs(Storage::unrecorded());
    writer(outputs.open(path));
    outputs.commit();
}

void write_file(const Path& path, std::string_view content) {
    write_file(path, [&](OutputFile& file) { file.write(content); });
}

}  // namespace mapbake
