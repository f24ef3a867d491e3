#include "mapbake/storage/output_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "mapbake/core/parallel.hpp"
#include "mapbake/storage/file_use.hpp"

namespace mapbake {
namespace {

/// For the drafts of the one run that holds a folder's lock. The next one clears what a kill has left.
constexpr std::string_view locked_draft_prefix = ".mapbake-draft";
/// Likewise of release 0.3.0.
constexpr std::array<std::string_view, 3> older_drafts{".mapbake-new", ".mapbake-stage", ".mapbake-stage.json"};

std::string hash_at(const Path& path) {
    const auto fingerprint = fingerprint_of_file(path);
    return fingerprint ? hash_to_string(fingerprint->hash) : "unreadable";
}

bool holds_files(const Path& folder) {
    return std::ranges::any_of(platform::list_folder(folder), [&](const FolderEntry& entry) {
        const Path path = folder / entry.name;
        return !entry.name.starts_with(own_file_prefix) &&
               (!entry.is_folder || platform::is_link(path) || holds_files(path));
    });
}

}  // namespace

OutputFolder::OutputFolder(OutputSet& set, Path path, FolderRules rules)
    : set_(set), path_(std::move(path)), real_path_(platform::real_path(path_)), rules_(std::move(rules)) {
    const FileType type = platform::status_of(real_path_).type;
    if (path_ == "-" || (type != FileType::missing && type != FileType::folder))
        throw UsageError(fmt::format("these outputs need a folder, and '{}' is not one", path_.string()));
    if (!rules_.is_shared) {
        set_.lock(real_path_);
        clear_drafts();
    }
    read_record();
    if (rules_.must_be_new && !rules_.is_forced && record_.names().empty() && holds_files(real_path_))
        throw Error(rules_.fault, {path_.string()}, "this exists already, and is not empty", "folder-not-empty");
}

void OutputFolder::clear_drafts() const {
    for (const FolderEntry& entry : platform::list_folder(real_path_)) {
        if (entry.name.starts_with(locked_draft_prefix) || std::ranges::count(older_drafts, entry.name) > 0)
            platform::remove_tree(real_path_ / entry.name);
    }
}

void OutputFolder::read_record() {
    Storage& disk = Storage::unrecorded();
    if (!rules_.record.empty() && disk.type_of(real_path_ / rules_.record) == FileType::file) {
        record_ = FileRecord(disk.read(path_ / rules_.record));
    } else if (rules_.older_record) {
        record_ = rules_.older_record(real_path_);
    }
}

OutputFolder::Owner OutputFolder::owner_of(const std::string& name) const {
    const Path path = real_path_ / name;
    const FileType type = platform::status_of(path).type;
    if (type != FileType::file)
        return type == FileType::missing && !platform::is_link(path) ? Owner::nobody : Owner::stranger;
    const bool is_recorded = record_.has(name);
    if (is_recorded && (record_.has(name, FileRecord::sidecar_hash) || record_.has(name, hash_at(path))))
        return Owner::command;
    const Mark mark = rules_.mark_of ? rules_.mark_of(real_path_, name) : Mark::none;
    if (mark == Mark::certain || (mark == Mark::presumed && record_.is_empty())) return Owner::command;
    if (is_recorded) return Owner::editor;
    return mark == Mark::none ? Owner::stranger : Owner::command_or_editor;
}

void OutputFolder::guard(const std::string& name) {
    set_.guard(path_ / name);
    for (Path folder = Path(name).parent_path(); !folder.empty(); folder = folder.parent_path()) {
        if (platform::is_link(real_path_ / folder))
            throw Error(rules_.fault, {(path_ / folder).string()}, "this is a link, and is not written through");
    }
}

void OutputFolder::admit(const std::string& name, Owner owner) const {
    const bool is_in_the_way = owner == Owner::stranger || (owner == Owner::editor && !rules_.sets_edits_aside);
    if (!is_in_the_way || rules_.is_forced) return;
    throw Error(rules_.fault, {(path_ / name).string()},
                owner == Owner::editor
                    ? fmt::format("this file was changed after {} wrote it", rules_.author)
                    : fmt::format("{} did not write this file, and would overwrite it", rules_.author),
                "file-in-the-way");
}

void OutputFolder::check(const std::string& name) {
    guard(name);
    if (!rules_.sets_edits_aside || !record_.has(name)) admit(name, owner_of(name));
}

std::unique_ptr<Draft> OutputFolder::start(const std::string& name) const {
    return std::make_unique<Draft>(path_ / name, real_path_ / name,
                                   rules_.is_shared ? own_file_prefix : locked_draft_prefix);
}

Draft& OutputFolder::add(const std::string& name, bool is_sidecar) {
    guard(name);
    set_.reserve(path_ / name, real_path_ / name);
    auto draft = start(name);
    const std::lock_guard lock(mutex_);
    order_.push_back(name);
    return *files_.emplace(name, File{std::move(draft), is_sidecar}).first->second.draft;
}

OutputFile& OutputFolder::open(const std::string& name) {
    return add(name, false);
}

void OutputFolder::write(const std::string& name, const Writer& writer) {
    set_.fill(add(name, false), writer);
}

void OutputFolder::write(const std::string& name, std::string_view content) {
    write(name, [&](OutputFile& file) { file.write(content); });
}

void OutputFolder::write_sidecar(const std::string& name, std::string_view content) {
    set_.fill(add(name, true), [&](OutputFile& file) { file.write(content); });
}

void OutputFolder::publish(const std::string& name, const Writer& writer) {
    check(name);
    const auto draft = start(name);
    writer(*draft);
    std::vector<Path> made;
    platform::make_folders(draft->target().parent_path(), made);
    draft->place();
}

void OutputFolder::remove(const std::string& name) {
    const std::lock_guard lock(mutex_);
    removals_.insert(name);
}

std::vector<std::string> OutputFolder::written() const {
    const std::lock_guard lock(mutex_);
    return order_;
}

std::vector<std::string> OutputFolder::left_over() const {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> names;
    for (const std::string& name : record_.names()) {
        if (!files_.contains(name)) names.push_back(name);
    }
    return names;
}

void OutputFolder::decide() {
    if (rules_.is_shared) {
        set_.lock(real_path_);
        read_record();
    }
    std::vector<Owner> owners(order_.size());
    parallel_for(static_cast<int>(order_.size()), [&](int index, int /*worker*/) {
        const std::string& name = order_[index];
        File& file = files_.at(name);
        set_.guard(real_path_ / name);
        if (file.draft->equals_target()) return;
        owners[index] = owner_of(name);
        const auto differs_in_line_ends_alone = [&] {
            const std::string hash = hash_to_string(file.draft->fingerprint().hash);
            return record_.has(name, hash) && hash_at(real_path_ / name) == hash;
        };
        file.is_placed =
            owners[index] != Owner::command || rules_.is_forced || !(file.is_sidecar || differs_in_line_ends_alone());
    });
    for (std::size_t index = 0; index < order_.size(); ++index) {
        const std::string& name = order_[index];
        admit(name, owners[index]);
        const bool is_edited = owners[index] == Owner::editor && rules_.sets_edits_aside;
        if (!is_edited && owners[index] != Owner::command_or_editor) continue;
        const std::string hash = hash_at(real_path_ / name).substr(0, 8);
        set_aside_.emplace_back(path_ / name, path_ / fmt::format("{}edited-{}-{}", own_file_prefix, hash, name));
    }
    if (rules_.must_be_new) {
        for (const std::string& name : left_over()) removals_.insert(name);
    }
    decide_removals();
}

void OutputFolder::decide_removals() {
    std::set<std::string> granted;
    // A sidecar's name sorts after its file's.
    for (const std::string& name : removals_) {
        if (files_.contains(name) || owner_of(name) != Owner::command || set_.is_input(real_path_ / name)) continue;
        const std::string main_name = name.substr(0, name.rfind('.'));
        if (!record_.has(name, FileRecord::sidecar_hash) || granted.contains(main_name) ||
            owner_of(main_name) == Owner::nobody)
            granted.insert(name);
    }
    removals_ = std::move(granted);
}

void OutputFolder::prepare() {
    FileRecord interim = record_;
    FileRecord after = record_;
    for (const std::string& name : left_over()) {
        if (removals_.contains(name) || platform::status_of(real_path_ / name).type == FileType::missing)
            after.erase(name);
    }
    for (auto& [name, file] : files_) {
        if (file.is_placed) set_.prepare(*file.draft);
        const std::string hash =
            file.is_sidecar ? std::string(FileRecord::sidecar_hash) : hash_to_string(file.draft->fingerprint().hash);
        interim.add(name, hash);
        after.erase(name);
        after.add(name, hash);
    }
    if (rules_.record.empty()) return;
    const std::string name(rules_.record);
    set_.guard(path_ / name);
    set_.reserve(path_ / name, real_path_ / name);
    const auto draft_of = [&](const std::string& text) {
        auto draft = start(name);
        draft->write(text);
        if (fingerprint_of_file(draft->target()).value_or(Fingerprint()).hash == draft->fingerprint().hash)
            return std::unique_ptr<Draft>();
        draft->close();
        return draft;
    };
    const std::string interim_text = interim.text();
    interim_record_ = draft_of(interim_text);
    if (const std::string text = after.text(); text != interim_text) final_record_ = draft_of(text);
}

void OutputFolder::place() {
    if (interim_record_) interim_record_->place();
    for (const auto& [file, copy] : set_aside_) platform::rename_file(file, copy);
    for (const std::string& name : order_) {
        const File& file = files_.at(name);
        if (file.is_placed) {
            file.draft->place();
        } else if (rules_.if_equal == OutputSet::IfEqual::touch) {
            platform::touch(file.draft->target());
        }
    }
    for (const std::string& name : removals_) {
        // It stops at the first folder that holds something else, and at a link to a folder.
        bool is_gone = platform::remove_entry(real_path_ / name);
        for (Path folder = Path(name).parent_path(); is_gone && !folder.empty(); folder = folder.parent_path())
            is_gone = !platform::is_link(real_path_ / folder) && platform::remove_entry(real_path_ / folder);
    }
    if (final_record_) final_record_->place();
    if (rules_.must_be_new) platform::remove_entry(real_path_ / rules_.record);
}

}  // namespace mapbake
