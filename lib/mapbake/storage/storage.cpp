#include "mapbake/storage/storage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "mapbake/core/error.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/storage/file_use.hpp"

namespace mapbake {
namespace {

class DiskFile final : public InputFile {
public:
    explicit DiskFile(std::string name) : file_(name) {
        name_ = std::move(name);
        size_ = status().size;
    }

    [[nodiscard]] const platform::FileStatus& status() const { return file_.status(); }

private:
    [[nodiscard]] std::size_t read_some(std::uint64_t offset, std::span<std::uint8_t> bytes) const override {
        try {
            return file_.read(offset, bytes);
        } catch (const std::system_error& error) {
            throw SystemError({name_}, "cannot read this file: " + error.code().message());
        }
    }

    platform::ReadableFile file_;
};

class MemoryFile final : public InputFile {
public:
    MemoryFile(std::string name, std::shared_ptr<const std::string> content) : content_(std::move(content)) {
        name_ = std::move(name);
        size_ = content_->size();
    }

private:
    [[nodiscard]] std::size_t read_some(std::uint64_t offset, std::span<std::uint8_t> bytes) const override {
        return content_->copy(reinterpret_cast<char*>(bytes.data()), bytes.size(), std::min(offset, size_));
    }

    std::shared_ptr<const std::string> content_;
};

}  // namespace

void InputFile::read(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
    if (read_some(offset, bytes) < bytes.size())
        throw InputError({name_}, fmt::format("the file is truncated: it ends after {} bytes", size_));
}

struct Storage::State {
    Record record = Record::nothing;
    std::map<std::string, std::shared_ptr<const std::string>, std::less<>> in_memory;
    std::mutex mutex;
    std::deque<FileUse> uses;

    void add(FileUse use) {
        if (record == Record::nothing) return;
        const std::lock_guard lock(mutex);
        uses.push_back(std::move(use));
    }

    void add_sought(const Path& path, platform::FileId id = {}) {
        add({FileUse::Kind::sought, path.string(), 0, record == Record::versions ? hash_destination(path) : 0, id});
    }

    [[nodiscard]] std::vector<FolderEntry> list_memory(const Path& folder) const {
        std::vector<FolderEntry> entries;
        const std::string prefix = (folder / "").generic_string();
        for (auto file = in_memory.lower_bound(prefix); file != in_memory.end() && file->first.starts_with(prefix);
             ++file) {
            std::string_view rest = std::string_view(file->first).substr(prefix.size());
            const std::string_view name = take_until(rest, '/');
            entries.push_back({std::string(name), !rest.empty()});
        }
        return entries;
    }
};

Storage::Storage(Record record) : state_(std::make_unique<State>()) {
    state_->record = record;
}

Storage::~Storage() = default;

Storage& Storage::unrecorded() {
    static Storage disk(Record::nothing);
    return disk;
}

std::unique_ptr<const InputFile> Storage::open(const Path& path) {
    if (!state_->in_memory.empty()) {
        const auto held = state_->in_memory.find(path.generic_string());
        if (held != state_->in_memory.end()) return std::make_unique<MemoryFile>(path.string(), held->second);
    }
    std::unique_ptr<DiskFile> file;
    try {
        file = std::make_unique<DiskFile>(path.string());
    } catch (const InputError&) {
        // Nothing tells when a file that is there will become readable, so it never counts as unchanged.
        const platform::FileStatus status = platform::status_of(path);
        state_->add({status.type == FileType::missing ? FileUse::Kind::sought : FileUse::Kind::read, path.string(), 0,
                     0, status.id});
        throw;
    }
    const std::uint64_t stamp = settled_stamp(file->status());
    const bool needs_hash = stamp == 0 && state_->record == Record::versions;
    state_->add({FileUse::Kind::read, file->name(), stamp, needs_hash ? hash_content(*file) : 0, file->status().id});
    return file;
}

std::string Storage::read(const Path& path) {
    const auto file = open(path);
    if (file->size() > limits::text_file_bytes) {
        throw InputError({file->name()},
                         fmt::format("the file has {} bytes; the limit is {}", file->size(), limits::text_file_bytes));
    }
    std::string content;
    content.reserve(file->size() + spare_text_bytes);
    content.resize(file->size());
    file->read(0, {reinterpret_cast<std::uint8_t*>(content.data()), content.size()});
    return content;
}

std::vector<FolderEntry> Storage::list(const Path& folder) {
    const platform::FileStatus status = platform::status_of(folder);
    const std::uint64_t stamp = settled_stamp(status);
    std::vector<FolderEntry> entries = platform::list_folder(folder);
    if (status.type == FileType::folder) {
        state_->add({FileUse::Kind::listed, folder.string(), stamp, hash_listing(entries)});
    } else {
        state_->add_sought(folder);
    }
    if (state_->in_memory.empty()) return entries;
    std::set<std::string> names;
    for (const FolderEntry& entry : entries) names.insert(entry.name);
    for (FolderEntry& entry : state_->list_memory(folder)) {
        if (names.insert(entry.name).second) entries.push_back(std::move(entry));
    }
    return entries;
}

FileType Storage::type_of(const Path& path) {
    if (state_->in_memory.contains(path.generic_string())) return FileType::file;
    if (!path.empty() && !state_->list_memory(path).empty()) return FileType::folder;
    state_->add_sought(path);
    return platform::status_of(path).type;
}

void Storage::put(const Path& path, std::string content) {
    if (this == &unrecorded()) throw UsageError("files in memory need a Storage of their own");
    state_->in_memory[path.generic_string()] = std::make_shared<const std::string>(std::move(content));
}

void Storage::protect(const Path& path) {
    state_->add_sought(path, platform::status_of(path).id);
}

std::vector<FileUse> Storage::uses(std::size_t first) const {
    const std::lock_guard lock(state_->mutex);
    return {state_->uses.begin() + static_cast<std::ptrdiff_t>(first), state_->uses.end()};
}

std::vector<std::string> Storage::names_of(const Path& path) const {
    const platform::FileStatus status = platform::status_of(path);
    std::vector<std::string> names;
    if (status.type != FileType::file) return names;
    const std::lock_guard lock(state_->mutex);
    for (const FileUse& use : state_->uses) {
        if (use.id == status.id) names.push_back(use.path);
    }
    return names;
}

}  // namespace mapbake
